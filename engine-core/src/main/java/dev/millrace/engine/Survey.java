package dev.millrace.engine;

import dev.millrace.engine.definition.ActionDefinition;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.plan.Boundary;
import dev.millrace.engine.plan.Explanation;
import dev.millrace.engine.plan.Family;
import dev.millrace.engine.plan.Foresight;
import dev.millrace.engine.plan.Planner;
import dev.millrace.engine.workflow.CheckedWorkflow;
import dev.millrace.engine.workflow.Start;
import dev.millrace.engine.workflow.WorkflowExplanation;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problem;
import dev.millrace.engine.yaml.Problems;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that can be said about a file without running it, however many problems it has.
 *
 * @param written its transforms as the file states them; none for a workflow
 * @param actions likewise
 * @param layout what stands under that key
 * @param planned the transforms that could be planned
 */
public record Survey(
    List<Problem> problems,
    List<String> notices,
    Optional<PipelineDefinition> written,
    List<ActionDefinition> actions,
    Optional<Node> layout,
    Planner.Outcome planned) {
  private static final Planner.Outcome NO_PLAN = new Planner.Outcome(List.of(), false, Map.of());

  static Survey unreadable(List<Problem> problems) {
    return new Survey(problems, List.of(), Optional.empty(), List.of(), Optional.empty(), NO_PLAN);
  }

  static Survey of(Source source, Options options) {
    Problems problems = new Problems();
    Foresight foresight = Foresight.of(Foresight.Patience.NONE);
    if (source.isWorkflow()) {
      CheckedWorkflow workflow =
          source.workflow(options.parameters, Start.FIRST, foresight, problems);
      return new Survey(
          problems.all(),
          WorkflowExplanation.notices(workflow),
          Optional.empty(),
          workflow.actions(),
          workflow.document().layout(),
          NO_PLAN);
    }
    PipelineDefinition pipeline = source.define(options.parameters, null, problems);
    Planner.Outcome planned =
        new Draft(source, options, Boundary.UNKNOWN_ROWS, false, new Family())
            .foresee(pipeline, foresight);
    return new Survey(
        problems.all(),
        Explanation.notices(planned.transforms()),
        Optional.of(pipeline),
        List.of(),
        pipeline.document().layout(),
        planned);
  }
}
