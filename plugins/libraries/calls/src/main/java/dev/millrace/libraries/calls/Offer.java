package dev.millrace.libraries.calls;

import dev.millrace.api.call.RowSet;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/** Rows for a callee that may have no use for them. They stay with their owner. */
record Offer(RowSet rows, boolean isOptional) implements RowSet {
  /** Returns a set that can be read once its fields are known, and holds the given batches. */
  static RowSet holding(Supplier<List<Field>> fields, List<Batch> batches) {
    return new RowSet() {
      @Override
      public List<Field> fields() {
        return fields.get();
      }

      @Override
      public Reader read() {
        Iterator<Batch> rest = batches.iterator();
        return () -> rest.hasNext() ? rest.next() : null;
      }
    };
  }

  @Override
  public List<Field> fields() {
    return rows.fields();
  }

  @Override
  public Reader read() {
    return rows.read();
  }
}
