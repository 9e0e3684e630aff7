package dev.millrace.engine.planner;

import dev.millrace.api.Work;
import dev.millrace.api.data.Field;
import dev.millrace.engine.plan.Basis;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.Send;
import dev.millrace.engine.plan.SendRule;
import dev.millrace.engine.plan.TransformOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to plan a transform again where its file is not. It is plain data.
 *
 * @param roles that of each input
 * @param outputs the fields of each output
 */
public record Blueprint(
    String name,
    TransformOptions options,
    List<String> roles,
    List<List<Field>> outputs,
    @Nullable Basis basis) {
  /** Returns that of a transform. Only one that takes any rows keeps its copies. */
  public static Blueprint of(PlannedTransform transform) {
    TransformOptions given = transform.options();
    Work work = transform.plan().work();
    boolean anyRows =
        work instanceof Work.EachRow
            || work instanceof Work.EachBatch
            || work instanceof Work.ToSink;
    return new Blueprint(
        transform.name(),
        new TransformOptions(
            given.type(),
            SendRule.of(Send.COPY),
            anyRows ? given.copies() : "1",
            given.partitionBy(),
            given.maxErrors(),
            given.maxErrorPercent()),
        transform.inputs().stream().map(PlannedInput::role).toList(),
        fieldsOf(transform),
        transform.basis());
  }

  static List<List<Field>> fieldsOf(PlannedTransform transform) {
    return transform.outputs().stream().map(PlannedOutput::fields).toList();
  }
}
