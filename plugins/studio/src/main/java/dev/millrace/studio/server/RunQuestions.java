package dev.millrace.studio.server;

import static dev.millrace.studio.server.Routes.json;
import static dev.millrace.studio.server.Routes.needed;

import dev.millrace.api.command.Installation;
import org.jspecify.annotations.Nullable;

/** Starts, watches and stops runs and previews, and knows their values. */
final class RunQuestions implements AutoCloseable {
  record Preview(@Nullable Draft draft, @Nullable String output) {}

  record Watch(@Nullable Long ended) {}

  record Recall(@Nullable String path) {}

  private final Workspace workspace;
  private final Installation millrace;
  private final Runs runs;
  private final Previews previews;

  RunQuestions(Workspace workspace, Installation millrace) {
    this.workspace = workspace;
    this.millrace = millrace;
    runs = new Runs(millrace);
    previews = new Previews(millrace);
  }

  void addTo(Routes routes) {
    routes.add(
        "preview",
        Preview.class,
        preview ->
            json(previews.take(needed(preview.draft()).in(workspace), needed(preview.output()))));
    routes.add(
        "start", Draft.class, draft -> runs.start(needed(draft.path()), draft.in(workspace)));
    routes.add("watch", Watch.class, watch -> runs.latestAfter(watch.ended()));
    routes.add("stop", Routes.Plain.class, plain -> runs.stop());
    routes.add("choose", Draft.class, draft -> millrace.parameters().choose(draft.in(workspace)));
    routes.add(
        "recall",
        Recall.class,
        recall -> millrace.parameters().recall(workspace.locate(needed(recall.path()))));
  }

  @Override
  public void close() {
    previews.close();
    runs.close();
  }
}
