package dev.millrace.engine.planner;

import dev.millrace.api.Refusal;
import dev.millrace.api.call.Call;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.definition.TransformDefinition;
import dev.millrace.engine.definition.TransformKeys;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.Send;
import dev.millrace.engine.plan.SendRule;
import dev.millrace.engine.yaml.RefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part: a pipeline that stands in another as one transform. Its own transforms join the outer
 * plan, between an entry and an exit that only pass rows on, so every promise holds for the whole.
 */
final class InlinePipeline {
  private static final int MOST_PARTS = 1000;

  private final TransformPlanning planning;
  private final TransformDefinition definition;
  private final String name;
  private final Call call;
  private final @Nullable PlannedTransform entry;
  private @Nullable PlannedTransform exit;

  /**
   * Takes a transform that has asked for a part.
   *
   * @param planned that transform, unless its input is not known
   */
  InlinePipeline(
      TransformPlanning planning,
      TransformDefinition definition,
      Call call,
      @Nullable PlannedTransform planned) {
    this.planning = planning;
    this.definition = definition;
    this.name = planning.builder.name;
    this.call = call;
    entry = planned == null || planned.inputs().isEmpty() ? null : enter(planned.primaryInput());
  }

  private PlannedTransform enter(PlannedInput outer) {
    return end(name + " (entry)", SendRule.of(Send.COPY))
        .addedBecause("the rows of the part " + name + " start here")
        .readingAs(outer)
        .buildPassing();
  }

  Optional<PlannedTransform> exit() {
    return Optional.ofNullable(exit);
  }

  /** Returns the entry, the part's own transforms and the exit. */
  Planner.Outcome plan(boolean isRead) {
    boolean unknown = planning.hasInput() && entry == null;
    CallBoundary boundary =
        new CallBoundary(
            planning.scope.boundary(),
            unknown ? CallBoundary.UNKNOWN_ROWS : null,
            entry == null ? null : entry.main());
    try {
      Planner.Outcome inner = planInside(boundary);
      List<PlannedTransform> all = new ArrayList<>(Stream.ofNullable(entry).toList());
      all.addAll(inner.plan().transforms());
      Optional<PlannedOutput> last = boundary.exit();
      if (inner.complete()) {
        checkEnds(boundary, isRead);
      }
      if (inner.complete() || last.isPresent()) {
        TransformBuilder builder = end(name, definition.options().send());
        last.ifPresent(output -> builder.reading(Hop.of(output, name)));
        exit = builder.buildPassing();
        all.add(exit);
      }
      return new Planner.Outcome(all, inner.complete() && !unknown);
    } catch (RefusedException e) {
      definition.binder().problems().addAll(e.problems());
    } catch (Refusal refusal) {
      definition.binder().report(refusal, definition.source());
    }
    return Planner.Outcome.NOTHING;
  }

  private Planner.Outcome planInside(CallBoundary boundary) {
    AtomicInteger parts =
        planning.shared(InlinePipeline.class, AtomicInteger.class, AtomicInteger::new);
    if (parts.incrementAndGet() > MOST_PARTS) {
      throw new Refusal("the pipeline has more than the limit of 1,000 parts, counting inner ones");
    }
    CalledFile file = (CalledFile) call.callee();
    PipelineScope scope = planning.scope;
    String own = definition.options().copies();
    String copies =
        scope.copiesForAll() == null
                && own != null
                && !own.equals("1")
                && TransformKeys.checkCopies(own).isEmpty()
            ? own
            : scope.copiesForAll();
    PipelineDefinition inner =
        file.define(
            call.arguments(),
            entry == null ? boundary.given() : CallBoundary.withFields(entry.main()::fields),
            definition.binder().problems());
    LineageTracer tracer = planning.dependencies().tracer();
    if (tracer != null) {
      tracer.part(name + "/", inner);
    }
    return new Planner(scope.forPart(inner, file.children(), boundary, copies), name + "/").plan();
  }

  private void checkEnds(CallBoundary boundary, boolean isRead) {
    String file = call.callee().name();
    if (planning.hasInput() && !boundary.isEntered()) {
      throw new Refusal("from", file + " takes no rows from its caller; remove from");
    } else if (isRead && !boundary.handsOnRows()) {
      throw new Refusal(file + " hands on no rows, so nothing can read this transform");
    }
  }

  private TransformBuilder end(String end, @Nullable SendRule send) {
    return new TransformBuilder(end, definition.place(), definition.options().type(), send);
  }
}
