package dev.millrace.cli.history;

import static dev.millrace.engine.metrics.Json.object;

import dev.millrace.engine.Job;
import dev.millrace.engine.Pipeline;
import dev.millrace.engine.Workflow;
import dev.millrace.engine.definition.ActionDefinition;
import dev.millrace.engine.definition.Document;
import dev.millrace.engine.definition.WorkflowDefinition;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.yaml.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The boxes and arrows of a run's file, which may be edited or gone when somebody looks. */
final class RecordedPicture {
  private static final int MOST_STEPS = 1000;

  private final Document document;
  private final List<Object> steps = new ArrayList<>();

  /** A set, since each copy of a transform may have a hop of its own. */
  private final Set<Object> links = new LinkedHashSet<>();

  private final Map<String, PlannedTransform> addedByPlanner = new HashMap<>();

  private RecordedPicture(Document document) {
    this.document = document;
  }

  /** Returns null for what another engine plans, and for what is too large to look at. */
  static @Nullable Map<String, Object> of(Job job) {
    RecordedPicture picture;
    if (job instanceof Pipeline pipeline) {
      picture = new RecordedPicture(pipeline.document());
      picture.addTransforms(pipeline.transforms());
    } else if (job instanceof Workflow workflow) {
      picture = new RecordedPicture(workflow.definition().document());
      picture.addActions(workflow.definition());
    } else {
      return null;
    }
    return picture.steps.size() > MOST_STEPS
        ? null
        : object("steps", picture.steps, "links", new ArrayList<>(picture.links));
  }

  private void addTransforms(List<PlannedTransform> transforms) {
    for (PlannedTransform transform : transforms) {
      if (transform.addedBecause() != null) {
        addedByPlanner.put(transform.name(), transform);
        continue;
      }
      addStep(transform.name(), transform.type(), null);
      for (PlannedInput input : transform.inputs()) {
        addHops(input.hops(), transform.name(), input.role());
      }
    }
  }

  private void addHops(List<Hop> hops, String target, String input) {
    for (Hop hop : hops) {
      PlannedTransform between = addedByPlanner.get(hop.from().transform());
      if (between == null) {
        addLink(hop.from().transform(), hop.from().name(), target, input);
      } else {
        addHops(between.hops(), target, input);
      }
    }
  }

  private void addActions(WorkflowDefinition workflow) {
    List<ActionDefinition> actions = workflow.actions();
    for (int index = 0; index < actions.size(); index++) {
      ActionDefinition action = actions.get(index);
      String name = action.name();
      addStep(name, action.keys().type(), workflow.handlers().contains(name) ? "on failure" : null);
      for (Map.Entry<String, List<String>> route : workflow.routes(index).entrySet()) {
        for (String target : route.getValue()) {
          addLink(name, route.getKey(), target, PlannedInput.MAIN);
        }
      }
    }
  }

  private void addStep(String name, String type, @Nullable String role) {
    steps.add(object("name", name, "type", type, "role", role, "at", placeOf(name)));
  }

  private void addLink(String source, String output, String target, String input) {
    links.add(object("source", source, "output", output, "target", target, "input", input));
  }

  private @Nullable List<Integer> placeOf(String step) {
    if (document.layout().orElse(null) instanceof Node.Mapping layout
        && layout.get(step) instanceof Node.Sequence pair
        && pair.items().size() == 2
        && pair.items().get(0) instanceof Node.Scalar x
        && pair.items().get(1) instanceof Node.Scalar y) {
      try {
        return List.of((int) Double.parseDouble(x.text()), (int) Double.parseDouble(y.text()));
      } catch (NumberFormatException placedAutomatically) {
        return null;
      }
    }
    return null;
  }
}
