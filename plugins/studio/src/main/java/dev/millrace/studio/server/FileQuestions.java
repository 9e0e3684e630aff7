package dev.millrace.studio.server;

import static dev.millrace.studio.server.Routes.needed;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;

import dev.millrace.api.command.Installation;
import dev.millrace.api.command.Subject;
import dev.millrace.api.command.Translator;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists, reads, translates and saves the folder's pipelines and workflows. */
record FileQuestions(Workspace workspace, Installation millrace) {
  record Read(@Nullable String path) {}

  record Save(@Nullable String path, @Nullable String text, @Nullable String version) {}

  /** Asks about the files that one file names. */
  record Stamps(@Nullable String path, @Nullable List<String> names) {}

  void addTo(Routes routes) {
    routes.add("folder", Routes.Plain.class, plain -> workspace.list());
    routes.add("read", Read.class, read -> workspace.read(needed(read.path())));
    routes.add("translate", Draft.class, this::translate);
    routes.add(
        "save",
        Save.class,
        save -> workspace.save(needed(save.path()), needed(save.text()), needed(save.version())));
    routes.add(
        "stamps",
        Stamps.class,
        asked -> FileStamps.of(workspace.locate(needed(asked.path())), needed(asked.names())));
  }

  private Translator.Result translate(Draft draft) throws IOException {
    Subject subject = draft.in(workspace);
    if (!workspace.isForeign(subject.file())) {
      throw new Rejection(HTTP_BAD_REQUEST, draft.path() + " needs no translation.");
    }
    return millrace.translator().translate(subject);
  }
}
