package dev.millrace.studio.server;

import static dev.millrace.studio.server.Routes.needed;

import dev.millrace.api.command.Installation;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Lists, reads and saves the folder's pipelines and workflows. */
final class FileQuestions {
  record Read(@Nullable String path) {}

  record Save(@Nullable String path, @Nullable String text, @Nullable String version) {}

  private final Workspace workspace;
  private final Translations translations;

  FileQuestions(Workspace workspace, Installation millrace) {
    this.workspace = workspace;
    translations = new Translations(millrace);
  }

  void addTo(Routes routes) {
    routes.add("folder", Routes.Plain.class, plain -> workspace.list());
    routes.add("read", Read.class, read -> read(needed(read.path())));
    routes.add(
        "save",
        Save.class,
        save -> workspace.save(needed(save.path()), needed(save.text()), needed(save.version())));
  }

  private Workspace.Stored read(String name) throws IOException {
    Path file = workspace.locate(name);
    return workspace.isForeign(file) ? translations.of(file) : workspace.read(name);
  }
}
