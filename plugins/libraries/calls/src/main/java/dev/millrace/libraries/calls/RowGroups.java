package dev.millrace.libraries.calls;

import dev.millrace.api.call.RowSet;
import dev.millrace.api.call.RowStore;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Context;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers neighbouring rows into groups, each of which may be larger than the memory. */
public final class RowGroups implements Closeable {
  /** Tells where a group ends. */
  @FunctionalInterface
  public interface Boundary {
    /** Returns whether a row starts the next group, given this one's first row and its size. */
    boolean isBefore(Batch batch, int row, Batch first, long size);
  }

  /** Takes one group after another. */
  @FunctionalInterface
  public interface Receiver {
    /** Takes a group's first and last row, and all its rows, which it must not keep. */
    void accept(Batch first, Batch last, RowSet group) throws Exception;
  }

  private final class Group {
    final RowStore rows = new RowStore(fields, context::spillFile);
    final Batch first;
    Batch last;
    long size;

    Group(Batch first) {
      this.first = first;
      last = first;
    }
  }

  private final List<Field> fields;
  private final Context context;
  private final Boundary boundary;
  private final Receiver receiver;
  private @Nullable Group current;

  /** Starts with no rows. */
  public RowGroups(List<Field> fields, Context context, Boundary boundary, Receiver receiver) {
    this.fields = fields;
    this.context = context;
    this.boundary = boundary;
    this.receiver = receiver;
  }

  /** Takes the next rows, and hands over each group that they end. */
  public void add(Batch batch) throws Exception {
    for (int from = 0, to = 0; from < batch.size(); from = to) {
      if (current == null || boundary.isBefore(batch, from, current.first, current.size)) {
        end();
        current = new Group(batch.copyRange(from, from + 1));
      }
      Group group = current;
      do {
        to++;
        group.size++;
      } while (to < batch.size() && !boundary.isBefore(batch, to, group.first, group.size));
      group.rows.add(batch.copyRange(from, to));
      group.last = batch.copyRange(to - 1, to);
    }
  }

  /** Hands over the group that is open, if there is one. */
  public void end() throws Exception {
    if (current != null) {
      receiver.accept(current.first, current.last, current.rows);
      close();
    }
  }

  @Override
  public void close() throws IOException {
    if (current != null) {
      current.rows.close();
      current = null;
    }
  }
}
