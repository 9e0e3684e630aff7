package dev.millrace.engine.plan;

import dev.millrace.api.Work;
import dev.millrace.api.data.Field;
import dev.millrace.engine.definition.Send;
import dev.millrace.engine.definition.TransformKeys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to plan a transform again where its file is not. It is plain data.
 *
 * @param roles that of each input
 * @param readsCaller whether its input is what an outer pipeline gives to its part
 * @param outputs the fields of each output
 */
public record Blueprint(
    String name,
    TransformKeys keys,
    List<String> roles,
    boolean readsCaller,
    List<List<Field>> outputs,
    @Nullable Basis basis) {

  /** Returns that of a transform. Only one that takes any rows keeps its copies. */
  public static Blueprint of(PlannedTransform transform) {
    TransformKeys keys = transform.definition().keys();
    Work work = transform.plan().work();
    boolean anyRows =
        work instanceof Work.EachRow
            || work instanceof Work.EachBatch
            || work instanceof Work.ToSink;
    return new Blueprint(
        transform.name(),
        new TransformKeys(
            keys.type(),
            null,
            null,
            Send.COPY,
            anyRows ? keys.copies() : "1",
            keys.partitionBy(),
            keys.maxErrors(),
            null),
        transform.inputs().stream().map(PlannedInput::role).toList(),
        transform.basis() != null
            && transform.definition().from().isEmpty()
            && !transform.inputs().isEmpty(),
        fieldsOf(transform),
        transform.basis());
  }

  static List<List<Field>> fieldsOf(PlannedTransform transform) {
    return transform.outputs().stream().map(output -> List.copyOf(output.fields())).toList();
  }
}
