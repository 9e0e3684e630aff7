package dev.millrace.cli.installation;

import static dev.millrace.engine.metrics.Json.object;

import dev.millrace.api.data.Field;
import dev.millrace.engine.Survey;
import dev.millrace.engine.definition.ActionDefinition;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.definition.TransformDefinition;
import dev.millrace.engine.definition.WorkflowDefinition;
import dev.millrace.engine.metrics.Json;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.RejectFormat;
import dev.millrace.engine.plan.Send;
import dev.millrace.engine.planner.Wiring;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A file as it is written and as it is planned, for {@code explain --format json}. */
public final class PlanJson {
  private final Survey survey;
  private final Map<String, PlannedTransform> planned = new HashMap<>();
  private final List<Object> steps = new ArrayList<>();
  private final List<Object> links = new ArrayList<>();

  private PlanJson(Survey survey) {
    this.survey = survey;
    for (PlannedTransform transform : survey.planned().plan().transforms()) {
      planned.put(transform.name(), transform);
    }
    survey.written().ifPresent(this::addTransforms);
    survey.workflow().ifPresent(this::addActions);
  }

  public static String of(Survey survey, Path file) {
    return of(survey, file, null);
  }

  /** Returns it with its lineage, if that is given. */
  public static String of(Survey survey, Path file, @Nullable Map<String, Object> lineage) {
    PlanJson plan = new PlanJson(survey);
    Map<String, Object> fields = new TreeMap<>();
    survey.planned().fields().forEach((name, known) -> fields.put(name, fields(known)));
    return Json.of(
        object(
            "problems",
            survey.problems().stream().map(problem -> problem(problem, file)).toList(),
            "notices",
            survey.notices(),
            "steps",
            plan.steps,
            "links",
            plan.links,
            "transforms",
            survey.planned().plan().transforms().stream().map(plan::transform).toList(),
            "fields",
            fields,
            "lineage",
            lineage));
  }

  static List<Map<String, Object>> fields(List<Field> fields) {
    return fields.stream()
        .map(field -> object("name", field.name(), "type", field.type()))
        .toList();
  }

  private static Map<String, Object> problem(Problem problem, Path file) {
    Place place = problem.place();
    return object(
        "file",
        place.file(),
        "line",
        place.line(),
        "message",
        problem.message(),
        "own",
        place.file().equals(file.toString()));
  }

  private void addTransforms(PipelineDefinition pipeline) {
    Wiring wiring = new Wiring(pipeline);
    for (TransformDefinition transform : pipeline.transforms().values()) {
      addStep(
          transform.name(),
          transform.options().type(),
          Objects.requireNonNullElse(transform.options().copies(), "1"),
          null);
      transform
          .from()
          .forEach(
              (input, hops) ->
                  hops.forEach(hop -> addLinks(hop.text(), transform, input, wiring, pipeline)));
    }
  }

  private void addLinks(
      String from,
      TransformDefinition reader,
      String input,
      Wiring wiring,
      PipelineDefinition pipeline) {
    for (Wiring.Reference output : wiring.resolve(from, reader)) {
      TransformDefinition source = pipeline.transforms().get(output.transform());
      if (source != null) {
        boolean getsAll = from.endsWith("." + RejectFormat.OUTPUT) && !from.equals(source.name());
        Send send =
            getsAll
                ? Send.COPY
                : Objects.requireNonNullElse(
                    source.options().sendOf(output.output()), Send.DISTRIBUTE);
        addLink(
            source.name(),
            output.output(),
            reader.name(),
            input,
            wiring.readersOf(output).size() > 1 ? send : null,
            isPartitioned(reader, input),
            orderOf(from, reader, input));
      }
    }
  }

  private boolean isPartitioned(TransformDefinition reader, String role) {
    PlannedTransform transform = planned.get(reader.name());
    return !reader.options().partitionBy().isEmpty()
        || (transform != null
            && transform.copies() > 1
            && transform.inputs().stream()
                .anyMatch(input -> input.key() != null && input.role().equals(role)));
  }

  /** Returns a hop's place, from 1, if its reader takes the hops of that input one by one. */
  private @Nullable Integer orderOf(String hop, TransformDefinition reader, String role) {
    PlannedTransform transform = planned.get(reader.name());
    List<String> hops =
        reader.from().getOrDefault(role, List.of()).stream().map(Node.Scalar::text).toList();
    return hops.size() > 1
            && transform != null
            && transform.inputs().stream().filter(input -> input.role().equals(role)).count() > 1
        ? hops.indexOf(hop) + 1
        : null;
  }

  private void addActions(WorkflowDefinition workflow) {
    List<String> names = workflow.actions().stream().map(ActionDefinition::name).toList();
    for (ActionDefinition action : workflow.actions()) {
      int index = steps.size();
      String role =
          workflow.handlers().contains(action.name())
              ? "on failure"
              : index == workflow.first() ? "start" : null;
      addStep(action.name(), action.keys().type(), null, role);
      for (Map.Entry<String, List<String>> route : workflow.routes(index).entrySet()) {
        for (String target : route.getValue()) {
          if (names.contains(target)) {
            addLink(action.name(), route.getKey(), target, PlannedInput.MAIN, null, false, null);
          }
        }
      }
    }
  }

  private void addStep(String name, String type, @Nullable String copies, @Nullable String role) {
    steps.add(
        object("name", name, "type", type, "copies", copies, "role", role, "at", placeOf(name)));
  }

  private void addLink(
      String source,
      String output,
      String target,
      String input,
      @Nullable Send send,
      boolean partitioned,
      @Nullable Integer order) {
    links.add(
        object(
            "source",
            source,
            "output",
            output,
            "target",
            target,
            "input",
            input,
            "send",
            send,
            "partitioned",
            partitioned,
            "order",
            order));
  }

  /** The layout is an editor's, so what is not a pair of numbers there is passed over. */
  private @Nullable List<Double> placeOf(String step) {
    Node.Entry entry =
        survey.layout().orElse(null) instanceof Node.Mapping layout
            ? layout.entries().get(step)
            : null;
    List<Double> numbers = new ArrayList<>();
    for (Node item :
        entry != null && entry.value() instanceof Node.Sequence pair
            ? pair.items()
            : List.<Node>of()) {
      if (item instanceof Node.Scalar number && number.text().matches("-?\\d{1,9}(\\.\\d+)?")) {
        numbers.add(Double.valueOf(number.text()));
      }
    }
    return numbers.size() == 2 ? numbers : null;
  }

  private Map<String, Object> transform(PlannedTransform transform) {
    return object(
        "name", transform.name(),
        "type", transform.type(),
        "copies", transform.copies(),
        "allowsCopies", transform.allowsCopies(),
        "added", transform.addedBecause(),
        "send", transform.sendOf(transform.main()),
        "inputs",
            transform.inputs().stream()
                .map(
                    input ->
                        object(
                            "name",
                            input.role(),
                            "partitionedBy",
                            input.key(),
                            "hops",
                            input.hops().stream().map(this::hop).toList()))
                .toList(),
        "outputs",
            transform.outputs().stream()
                .filter(output -> !output.name().equals(PlannedOutput.CALLER))
                .map(
                    output ->
                        object(
                            "name",
                            output.name(),
                            "send",
                            transform.sendOf(output),
                            "fields",
                            fields(output.fields())))
                .toList());
  }

  private Map<String, Object> hop(Hop hop) {
    return object(
        "transform",
        hop.from().transform(),
        "output",
        hop.from().name(),
        "copy",
        hop.share() == Hop.WHOLE ? null : hop.share());
  }
}
