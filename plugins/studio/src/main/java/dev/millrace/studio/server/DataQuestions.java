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
  private static final String READER_NAME = "(data).yaml";

  private static final Draft READER = new Draft(READER_NAME, "", Map.of(), null, true);

  record Browse(@Nullable String path, @Nullable String filter) {}

  record Stop(@Nullable String id) {}

  /** Has a file, or a connection and a reader that can name it. The id is for a stop. */
  record Look(
      @Nullable String id,
      @Nullable String file,
      @Nullable String connection,
      @Nullable String part,
      @Nullable Draft reader,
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
    Draft draft = look.connection() == null ? READER : needed(look.reader());
    Subject named = draft.in(workspace);
    // To pick a table is to ask for its database, whatever else its file may reach.
    Subject reader =
        new Subject(
            named.file().resolveSibling(READER_NAME),
            named.text(),
            named.parameters(),
            named.environment(),
            true);
    return new DataChoice(
        reader,
        look.connection() == null ? folders.location(needed(look.file())) : null,
        look.connection(),
        look.part(),
        needed(look.settings()),
        needed(look.formats()));
  }
}
