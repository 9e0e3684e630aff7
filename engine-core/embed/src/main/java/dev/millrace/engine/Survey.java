package dev.millrace.engine;

import dev.millrace.api.settings.Argument;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.definition.WorkflowDefinition;
import dev.millrace.engine.planner.CallBoundary;
import dev.millrace.engine.planner.Explanation;
import dev.millrace.engine.planner.Planner;
import dev.millrace.engine.planner.Precheck;
import dev.millrace.engine.workflow.CheckedWorkflow;
import dev.millrace.engine.workflow.WorkflowExplanation;
import dev.millrace.engine.workflow.WorkflowStart;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problem;
import dev.millrace.engine.yaml.Problems;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that can be said about a file without running it, however many problems it has.
 *
 * @param written its transforms as the file states them; none for a workflow
 * @param workflow likewise, for a workflow
 * @param layout what stands under that key
 * @param planned the transforms that could be planned
 * @param lineage plans it again when asked; none if it cannot be read
 */
public record Survey(
    List<Problem> problems,
    List<String> notices,
    Optional<PipelineDefinition> written,
    Optional<WorkflowDefinition> workflow,
    Optional<Node> layout,
    Planner.Outcome planned,
    Optional<LineageSurvey> lineage) {
  /** The studio's page knows these words. */
  private static final String WAITING = "Waiting for a connection to ";

  /** How a translation ends that lacks the fields of a source. */
  private static final String UNTRANSLATED = "its fields cannot be told before it runs";

  static Survey unreadable(List<Problem> problems) {
    return new Survey(
        problems,
        List.of(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Planner.Outcome.NOTHING,
        Optional.empty());
  }

  /** Returns it with a notice for each server that it was kept from, which is no problem. */
  Survey waitingFor(List<String> servers) {
    if (servers.isEmpty()) {
      return this;
    }
    return new Survey(
        problems.stream().filter(problem -> !problem.message().endsWith(UNTRANSLATED)).toList(),
        Stream.concat(servers.stream().map(WAITING::concat), notices.stream()).toList(),
        written,
        workflow,
        layout,
        planned,
        lineage);
  }

  static Survey of(DefinitionFile source) {
    Map<String, Argument> arguments = source.options.parameters;
    Problems problems = new Problems();
    Precheck precheck = Precheck.of(Precheck.Tolerance.NONE);
    if (source.isWorkflow()) {
      CheckedWorkflow workflow =
          source.workflow(arguments, null, WorkflowStart.FIRST, precheck, problems);
      return new Survey(
          shown(problems, source),
          shown(WorkflowExplanation.notices(workflow), source),
          Optional.empty(),
          Optional.of(workflow.definition()),
          workflow.definition().document().layout(),
          Planner.Outcome.NOTHING,
          Optional.of(new LineageSurvey(source)));
    }
    PipelineDefinition pipeline = source.define(arguments, null, problems);
    Planner.Outcome planned =
        PipelinePlanning.checking(source, CallBoundary.UNKNOWN_ROWS).foresee(pipeline, precheck);
    return new Survey(
        shown(problems, source),
        shown(Explanation.notices(planned.plan()), source),
        Optional.of(pipeline),
        Optional.empty(),
        pipeline.document().layout(),
        planned,
        Optional.of(new LineageSurvey(source)));
  }

  static List<Problem> shown(Problems problems, DefinitionFile source) {
    return source.outerProblems.isEmpty()
        ? source.options.secrets.withoutNamed(problems.all())
        : source.outerProblems;
  }

  private static List<String> shown(List<String> notices, DefinitionFile source) {
    return notices.stream().map(source.options.secrets::withoutNamed).toList();
  }
}
