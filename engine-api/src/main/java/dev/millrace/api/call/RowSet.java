package dev.millrace.api.call;

import dev.millrace.api.Absence;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that pass between a file and its caller. They can be read any number of times. */
public interface RowSet extends Closeable {
  /** Stands for there being no rows, and so no fields. */
  RowSet NONE = lent(List::of, Reader::of, false);

  /**
   * Returns rows that stay with their owner, so that closing the set does nothing.
   *
   * @param optional see {@link #isOptional}
   */
  static RowSet lent(Supplier<List<Field>> fields, Supplier<Reader> reader, boolean optional) {
    return new RowSet() {
      @Override
      public List<Field> fields() {
        return fields.get();
      }

      @Override
      public Reader read() {
        return reader.get();
      }

      @Override
      public boolean isOptional() {
        return optional;
      }
    };
  }

  /**
   * Returns the fields.
   *
   * @throws Absence in a check, if they are not known yet
   */
  List<Field> fields();

  /** Starts to read, on any one thread. */
  Reader read();

  /** Returns whether a callee may leave these rows unread. If not, that is refused as a mistake. */
  default boolean isOptional() {
    return false;
  }

  /** Frees the rows, if this set owns them. */
  @Override
  default void close() throws IOException {}

  /** Gives the rows in order. */
  @FunctionalInterface
  interface Reader {
    /** Returns the next batch, which is never empty, or null at the end. */
    @Nullable Batch next() throws IOException;

    /** Returns one that gives some batches. */
    static Reader of(Batch... batches) {
      Iterator<Batch> rest = List.of(batches).iterator();
      return () -> rest.hasNext() ? rest.next().withoutPositions() : null;
    }
  }
}
