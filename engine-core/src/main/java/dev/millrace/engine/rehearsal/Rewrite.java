package dev.millrace.engine.rehearsal;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.definition.Send;
import dev.millrace.engine.definition.TransformDefinition;
import dev.millrace.engine.definition.TransformKeys;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.Wiring;
import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Place;
import dev.millrace.engine.yaml.Problems;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a pipeline's definition for one {@link Rehearsal}, and keeps the rows that it watches.
 */
public final class Rewrite {
  private static final int MOST_ROWS = 1_000_000;

  /** What one output has given. */
  public record Kept(List<Field> fields, List<Batch> batches) {}

  record NoSettings() {}

  private final PipelineDefinition pipeline;
  private final Rehearsal rehearsal;
  private final Problems problems;
  private final Wiring wiring;
  private final Map<String, TransformDefinition> rewritten = new LinkedHashMap<>();
  private final Map<String, Transform<?>> types = new HashMap<>();
  private final Map<String, Kept> kept = new HashMap<>();

  /**
   * Does the rewriting, and adds what is wrong to the problems.
   *
   * @param stated the fields of the real transforms, as far as they are known without any data
   */
  public Rewrite(
      PipelineDefinition pipeline,
      Rehearsal rehearsal,
      Map<String, List<Field>> stated,
      Problems problems) {
    this.pipeline = pipeline;
    this.rehearsal = rehearsal;
    this.problems = problems;
    wiring = new Wiring(pipeline);
    rehearsal
        .given()
        .forEach((name, given) -> checkName(pipeline.names().contains(name), name, given.place()));
    rehearsal.watched().forEach(this::checkWatched);
    problems.refuseIfAny();
    Set<String> needed = needed();
    for (TransformDefinition transform : pipeline.transforms().values()) {
      Given given = rehearsal.given().get(transform.name());
      if (!needed.contains(transform.name())) {
        addTurns(transform, needed);
      } else if (given != null) {
        addTurns(transform, needed);
        add(standIn(transform, given, stated.getOrDefault(transform.name(), List.of())));
      } else {
        add(
            new TransformDefinition(
                transform.name(),
                transform.keys(),
                transform.source(),
                throughTaps(transform.from()),
                transform.binder()));
      }
    }
    for (Node.Scalar output : rehearsal.watched()) {
      addTap(output, transformOf(output).keys().send(), transformOf(output).binder());
    }
    for (TransformDefinition extra : rehearsal.extras()) {
      add(extra);
      addTap(
          new Node.Scalar(extra.name(), Node.Kind.TEXT, extra.source().place()),
          null,
          extra.binder());
    }
  }

  public PipelineDefinition definition() {
    return new PipelineDefinition(
        pipeline.document(), rewritten.keySet(), rewritten, pipeline.connections(), null);
  }

  /** Returns the types that the definition uses and no plugin has. */
  public Map<String, Transform<?>> types() {
    return types;
  }

  /** Returns, after the run, the rows of each watched output and each extra. */
  public Map<String, Kept> kept() {
    return kept;
  }

  private void checkName(boolean exists, String name, Place place) {
    if (!exists) {
      problems.add(
          place,
          "%s has no transform \"%s\"; %s"
              .formatted(
                  pipeline.document().file(), name, Refusal.suggest(name, pipeline.names())));
    }
  }

  private void checkWatched(Node.Scalar output) {
    Optional<Wiring.Reference> reference = wiring.resolve(output.text());
    checkName(reference.isPresent(), output.text(), output.place());
    if (reference
        .filter(it -> !it.output().isEmpty() && rehearsal.given().containsKey(it.transform()))
        .isPresent()) {
      problems.add(
          output.place(),
          "given replaces all of "
              + reference.get().transform()
              + ", so "
              + output.text()
              + " gets no rows");
    }
    // Reading them would turn a run that fails into one that goes on.
    if (reference
        .filter(it -> it.output().equals(PlannedOutput.ERRORS) && wiring.readersOf(it).isEmpty())
        .isPresent()) {
      problems.add(
          output.place(),
          "nothing in the pipeline reads "
              + output.text()
              + ", so a bad row fails its run; expect that, with fails");
    }
  }

  private TransformDefinition transformOf(Node.Scalar hop) {
    return requireNonNull(
        pipeline.transforms().get(wiring.resolve(hop.text()).orElseThrow().transform()));
  }

  private static Stream<Node.Scalar> hops(TransformDefinition transform) {
    return transform.from().values().stream().flatMap(List::stream);
  }

  private Set<String> needed() {
    Deque<TransformDefinition> due = new ArrayDeque<>();
    rehearsal.watched().forEach(output -> due.add(transformOf(output)));
    if (rehearsal.whole()) {
      Set<String> read = new HashSet<>();
      pipeline.transforms().values().stream()
          .flatMap(Rewrite::hops)
          .forEach(hop -> read.add(transformOf(hop).name()));
      pipeline.transforms().values().stream()
          .filter(each -> !read.contains(each.name()))
          .forEach(due::add);
    }
    Set<String> needed = new HashSet<>();
    while (!due.isEmpty()) {
      TransformDefinition transform = due.remove();
      if (needed.add(transform.name()) && !rehearsal.given().containsKey(transform.name())) {
        hops(transform).forEach(hop -> due.add(transformOf(hop)));
      }
    }
    return needed;
  }

  private TransformDefinition standIn(TransformDefinition real, Given given, List<Field> stated) {
    if (given instanceof Given.Source source) {
      TransformKeys keys = source.definition().keys();
      return new TransformDefinition(
          real.name(),
          new TransformKeys(
              keys.type(),
              keys.with(),
              null,
              real.keys().send(),
              "1",
              List.of(),
              real.keys().maxErrors(),
              null),
          source.definition().source(),
          Map.of(),
          source.definition().binder());
    }
    Given.Rows rows = (Given.Rows) given;
    List<Field> fields = rows.fields().isEmpty() ? stated : rows.fields();
    if (fields.isEmpty()) {
      problems.add(
          rows.place(),
          "the fields of "
              + real.name()
              + " depend on its data; list them here, as fields: {name: type}");
    }
    Batch batch = WrittenRows.of(fields, fields.isEmpty() ? List.of() : rows.rows(), rows.binder());
    return own(
        real.name(),
        real.keys().send(),
        rows.place(),
        List.of(),
        real.binder(),
        planning -> {
          fields.forEach(planning.output()::add);
          return Plan.of(context -> context.emit(batch));
        });
  }

  /** A reader that does not run still takes its turns, so that the others get the same rows. */
  private void addTurns(TransformDefinition absent, Set<String> needed) {
    for (Node.Scalar hop : hops(absent).toList()) {
      boolean exists =
          !rehearsal.given().containsKey(transformOf(hop).name())
              || transformOf(hop).name().equals(hop.text());
      if (exists && needed.contains(transformOf(hop).name())) {
        add(
            own(
                absent.name() + " (left out " + rewritten.size() + ")",
                null,
                hop.place(),
                List.of(throughTap(hop)),
                absent.binder(),
                planning -> Plan.eachBatch(context -> batch -> {})));
      }
    }
  }

  private Map<String, List<Node.Scalar>> throughTaps(Map<String, List<Node.Scalar>> from) {
    Map<String, List<Node.Scalar>> changed = new LinkedHashMap<>();
    from.forEach((input, hops) -> changed.put(input, hops.stream().map(this::throughTap).toList()));
    return changed;
  }

  private Node.Scalar throughTap(Node.Scalar hop) {
    boolean watched =
        rehearsal.watched().stream().anyMatch(output -> output.text().equals(hop.text()));
    return watched ? new Node.Scalar(tapOf(hop), Node.Kind.TEXT, hop.place()) : hop;
  }

  private static String tapOf(Node.Scalar output) {
    return output.text() + " (watched)";
  }

  /** It stands between an output and all its readers, and so sees every row. */
  private void addTap(Node.Scalar output, @Nullable Send send, Binder binder) {
    add(
        own(
            tapOf(output),
            send,
            output.place(),
            List.of(output),
            binder,
            planning -> {
              Input input = planning.input();
              List<Batch> batches = new CopyOnWriteArrayList<>();
              kept.put(output.text(), new Kept(input.fields(), batches));
              return Plan.of(context -> keep(input, batches, context)).keepingOrder().writing();
            }));
  }

  private static void keep(Input input, List<Batch> batches, Context context) {
    long rows = 0;
    for (Batch batch = context.next(input); batch != null; batch = context.next(input)) {
      rows += batch.size();
      if (rows > MOST_ROWS) {
        throw new Failure("it gives more than the 1,000,000 rows that a test can compare");
      }
      batches.add(batch);
      context.emit(batch);
    }
  }

  private TransformDefinition own(
      String name,
      @Nullable Send send,
      Place place,
      List<Node.Scalar> from,
      Binder binder,
      Function<Planning, Plan> planner) {
    // No plugin's type has a space.
    String type = "test " + types.size();
    types.put(
        type,
        new Transform<NoSettings>() {
          @Override
          public Plan plan(NoSettings settings, Planning planning) {
            return planner.apply(planning);
          }
        });
    return new TransformDefinition(
        name,
        TransformKeys.plain(type, send),
        new Node.Mapping(Map.of(), place),
        from.isEmpty() ? Map.of() : Map.of(TransformDefinition.MAIN, from),
        binder);
  }

  private void add(TransformDefinition transform) {
    rewritten.put(transform.name(), transform);
  }
}
