package dev.millrace.studio.server;

import static dev.millrace.studio.server.Routes.needed;

import dev.millrace.api.command.DataBrowser.DataChoice;
import dev.millrace.api.command.Installation;
import dev.millrace.api.command.Subject;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists data files, and tells what a file or a table holds. */
final class DataQuestions {
  /** The pipeline that is taken to read the data. It is never opened. */
  private static final String READER = "(data).yaml";

  record Browse(@Nullable String path, @Nullable String filter) {}

  record Stop(@Nullable String id) {}

  /** Has a file or a connection, and an id by which to stop the reading. */
  record Look(
      @Nullable String id,
      @Nullable String file,
      @Nullable String connection,
      @Nullable String part,
      @Nullable String environment,
      @Nullable Map<String, List<String>> settings,
      @Nullable Map<String, String> formats) {}

  private final Workspace workspace;
  private final Installation millrace;
  private final DataFolders folders;
  private final StoppableWork work = new StoppableWork();

  DataQuestions(Workspace workspace, Installation millrace) {
    this.workspace = workspace;
    this.millrace = millrace;
    folders = new DataFolders(workspace);
  }

  void addTo(Routes routes) {
    routes.add(
        "data-folder",
        Browse.class,
        browse -> folders.list(needed(browse.path()), needed(browse.filter())));
    routes.add(
        "describe-data",
        Look.class,
        look -> {
          DataChoice data = choice(look);
          return Routes.json(work.await(needed(look.id()), () -> millrace.data().describe(data)));
        });
    routes.add(
        "profile-data",
        Look.class,
        look -> {
          DataChoice data = choice(look);
          return Routes.json(work.await(needed(look.id()), () -> millrace.data().profile(data)));
        });
    routes.add("stop-data", Stop.class, stop -> work.stop(needed(stop.id())));
  }

  private DataChoice choice(Look look) throws IOException {
    return new DataChoice(
        new Subject(workspace.locate(READER), null, Map.of(), look.environment(), true),
        look.connection() == null ? folders.location(needed(look.file())) : null,
        look.connection(),
        look.part(),
        needed(look.settings()),
        needed(look.formats()));
  }
}
