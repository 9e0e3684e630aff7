package dev.millrace.studio.server;

import static dev.millrace.studio.server.Routes.json;
import static dev.millrace.studio.server.Routes.needed;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.millrace.api.command.Installation;
import dev.millrace.api.command.RunArchive;
import dev.millrace.studio.picture.RunPictures;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells of past runs, and of schedules. It is all that {@code serve} answers. */
record HistoryQuestions(Path folder, Supplier<RunArchive> archive) {
  record OneRun(@Nullable String id) {}

  HistoryQuestions(Workspace workspace, Installation millrace) {
    this(workspace.findVisible("").orElseThrow(), () -> millrace.history());
  }

  void addTo(Routes routes) {
    routes.add("history", RunArchive.Query.class, query -> json(archive.get().runs(folder, query)));
    routes.add(
        "history-schedules", Routes.Plain.class, plain -> json(archive.get().schedules(folder)));
    routes.add(
        "history-run",
        OneRun.class,
        run ->
            archive
                .get()
                .run(folder, needed(run.id()))
                .map(RunPictures::addedTo)
                .orElseThrow(
                    () ->
                        new Rejection(
                            HTTP_NOT_FOUND,
                            "The history has no such run of this folder. It may have been removed for its age.")));
  }
}
