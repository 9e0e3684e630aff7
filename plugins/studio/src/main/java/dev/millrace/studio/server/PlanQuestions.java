package dev.millrace.studio.server;

import static dev.millrace.studio.server.Routes.json;
import static dev.millrace.studio.server.Routes.needed;

import dev.millrace.api.command.Installation;
import dev.millrace.studio.picture.Arrangement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells what types there are, how a file would run, the ways of its fields, and where its boxes go.
 */
record PlanQuestions(Workspace workspace, Installation millrace) {
  record Arrange(@Nullable List<Arrangement.Box> boxes, @Nullable List<Arrangement.Link> links) {}

  void addTo(Routes routes) {
    routes.add("schema", Routes.Plain.class, plain -> json(millrace.schema()));
    routes.add("check", Draft.class, draft -> json(millrace.plan(draft.in(workspace))));
    routes.add("lineage", Draft.class, draft -> json(millrace.lineage(draft.in(workspace))));
    routes.add(
        "arrange",
        Arrange.class,
        picture -> Arrangement.of(needed(picture.boxes()), needed(picture.links())));
  }
}
