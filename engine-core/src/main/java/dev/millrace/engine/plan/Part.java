package dev.millrace.engine.plan;

import dev.millrace.api.Refusal;
import dev.millrace.api.call.Call;
import dev.millrace.engine.definition.Send;
import dev.millrace.engine.definition.TransformDefinition;
import dev.millrace.engine.definition.TransformKeys;
import dev.millrace.engine.yaml.RefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline that stands in another as one transform. Its own transforms join the outer plan,
 * between an entry and an exit that only pass rows on, so every promise holds for the whole.
 */
final class Part {
  private static final int MOST_PARTS = 1000;

  private final TransformPlanning planning;
  private final TransformDefinition definition;
  private final Call call;
  private final Scope scope;
  private final @Nullable PlannedTransform entry;
  private @Nullable PlannedTransform exit;

  /**
   * Takes a transform that has asked for a part.
   *
   * @param planned that transform, unless its input is not known
   */
  Part(TransformPlanning planning, Call call, @Nullable PlannedTransform planned, Scope scope) {
    this.planning = planning;
    this.definition = planning.definition();
    this.call = call;
    this.scope = scope;
    entry =
        planned == null || planned.inputs().isEmpty()
            ? null
            : passing(
                definition.name() + " (entry)",
                Send.COPY,
                planned.primaryInput(),
                "the rows of the part " + definition.name() + " start here");
  }

  Optional<PlannedTransform> entry() {
    return Optional.ofNullable(entry);
  }

  Optional<PlannedTransform> exit() {
    return Optional.ofNullable(exit);
  }

  /** Returns the entry, the part's own transforms and the exit. */
  Planner.Outcome plan(boolean isRead) {
    boolean blind = planning.hasInput() && entry == null;
    Boundary boundary =
        new Boundary(
            scope.boundary(),
            blind ? Boundary.UNKNOWN_ROWS : null,
            entry == null ? null : entry.main());
    try {
      Planner.Outcome inner = planInside(boundary);
      List<PlannedTransform> all = new ArrayList<>(entry().stream().toList());
      all.addAll(inner.transforms());
      if (inner.complete()) {
        checkEnds(boundary, isRead);
        all.add(leave(boundary));
      } else if (boundary.exit().isPresent()) {
        all.add(leave(boundary));
      }
      return new Planner.Outcome(all, inner.complete() && !blind);
    } catch (RefusedException e) {
      definition.binder().problems().addAll(e.problems());
      return new Planner.Outcome(List.of(), false);
    } catch (Refusal refusal) {
      definition.binder().report(refusal, definition.source());
      return new Planner.Outcome(List.of(), false);
    }
  }

  private Planner.Outcome planInside(Boundary boundary) {
    if (planning.shared(Part.class, AtomicInteger.class, AtomicInteger::new).incrementAndGet()
        > MOST_PARTS) {
      throw new Refusal("the pipeline has more than the limit of 1,000 parts, counting inner ones");
    }
    Child child = (Child) call.callee();
    String own = definition.keys().copies();
    String copies =
        scope.copiesForAll() == null && !own.equals("1") && TransformKeys.checkCopies(own).isEmpty()
            ? own
            : scope.copiesForAll();
    return new Planner(
            child.define(
                call.arguments(),
                entry == null ? boundary.given() : Boundary.withFields(entry.main()::fields),
                definition.binder().problems()),
            scope.forPart(child, boundary, copies),
            definition.name() + "/")
        .plan();
  }

  private void checkEnds(Boundary boundary, boolean isRead) {
    String file = call.callee().name();
    if (planning.hasInput() && !boundary.isEntered()) {
      throw new Refusal("from", file + " takes no rows from its caller; remove from");
    } else if (isRead && !boundary.handsOnRows()) {
      throw new Refusal(file + " hands on no rows, so nothing can read this transform");
    }
  }

  private PlannedTransform leave(Boundary boundary) {
    PlannedInput input =
        boundary.exit().map(output -> PlannedInput.of(output, definition.name())).orElse(null);
    PlannedTransform planned = passing(definition.name(), definition.keys().send(), input, null);
    Hops.connect(planned);
    exit = planned;
    return planned;
  }

  private PlannedTransform passing(
      String name, @Nullable Send send, @Nullable PlannedInput input, @Nullable String reason) {
    TransformDefinition plain =
        new TransformDefinition(
            name,
            TransformKeys.plain(definition.keys().type(), send),
            definition.source(),
            Map.of(),
            definition.binder());
    TransformPlanning own = planning.like(plain);
    own.offer(
        new Hops.Inputs(input == null ? Map.of() : Map.of(TransformDefinition.MAIN, input), false));
    return own.finishAlone(TransformPlanning.passing(input != null), reason);
  }
}
