package dev.millrace.hop.workflows.calls;

import dev.millrace.api.call.RowSet;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/** Rows for a file that need not read them. They stay with their owner. */
public record Offer(List<Field> fields, Supplier<Reader> reader) implements RowSet {
  /** Returns those of one batch. */
  public static Offer of(List<Field> fields, Batch batch) {
    return new Offer(
        fields,
        () -> {
          Iterator<Batch> rest = List.of(batch.withoutPositions()).iterator();
          return () -> rest.hasNext() ? rest.next() : null;
        });
  }

  @Override
  public Reader read() {
    return reader.get();
  }

  @Override
  public boolean isOptional() {
    return true;
  }
}
