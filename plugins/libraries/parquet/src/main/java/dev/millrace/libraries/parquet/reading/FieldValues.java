package dev.millrace.libraries.parquet.reading;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.Conversion;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The values of one field in one row group. Fields reach their share of a batch's bytes at
 * different rows, so each keeps what it has read beyond the others.
 */
final class FieldValues implements GroupValues {
  /** Decimals and times may be stored as bytes, which then do not keep a batch short. */
  private static final int USUAL_FIXED_BYTES = 32;

  private final String file;
  private final ColumnPick pick;
  private final ColumnValues source;
  private final List<Column> waiting = new ArrayList<>();

  /** By the number of rows that were read before. */
  private final SortedMap<Long, String> faults = new TreeMap<>();

  private long read;
  private long taken;

  FieldValues(OpenGroup group, ColumnPick pick) {
    this.file = group.file();
    this.pick = pick;
    SchemaNode column = pick.column();
    if (column.isFlat()) {
      Decoder decoder = pick.decoders().get(0);
      source = new FlatValues(new DataPages(group, column, decoder), decoder);
    } else {
      List<Entries> leaves = new ArrayList<>();
      for (SchemaNode leaf : column.leaves()) {
        Decoder decoder = pick.decoders().get(leaves.size());
        leaves.add(new Entries(new DataPages(group, leaf, decoder), leaf, decoder));
      }
      source = new NestedValues(column, leaves);
    }
  }

  @Override
  public int fill(Selection rows, long bytes) throws IOException {
    long room = pick.variesInLength() ? bytes : (long) USUAL_FIXED_BYTES * rows.size();
    for (Column part : waiting) {
      room -= length(part);
    }
    for (int held = (int) (read - taken); held < rows.size() && room >= 0; ) {
      Column part;
      try {
        part = source.read(rows.slice(held, rows.size() - held), room, this::addFault);
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        throw explained(e);
      }
      waiting.add(part);
      read += part.size();
      held += part.size();
      room -= length(part);
    }
    return (int) Math.min(rows.size(), read - taken);
  }

  private void addFault(int row, String cause) {
    faults.put(read + row, cause);
  }

  private static long length(Column column) {
    return column instanceof BytesColumn ? column.bytes() : 0;
  }

  @Override
  public @Nullable RowKeys keysAhead(Selection rows) throws IOException {
    try {
      return waiting.isEmpty() ? source.keysAhead(rows) : null;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      throw explained(e);
    }
  }

  /**
   * Returns the failure for what went wrong in a page, or throws it again if the page is not at
   * fault.
   */
  private RuntimeException explained(Throwable e) throws IOException {
    String column = "column \"" + pick.column().path() + "\"";
    if (e instanceof ClosedChannelException
        || e instanceof InterruptedIOException
        || e instanceof FileProblem) {
      throw (IOException) e;
    } else if (e instanceof CancellationException cancelled) {
      throw cancelled;
    } else if (e instanceof Failure) {
      return new Failure("%s of %s: %s".formatted(column, file, e.getMessage()), e);
    } else if (e instanceof IOException) {
      String what = Objects.requireNonNullElse(e.getMessage(), "a page ends too soon");
      return new Damage(file, "in %s, %s".formatted(column, what), e);
    } else if (e instanceof OutOfMemoryError) {
      // The counts in a page are believed.
      return new Failure(
          "a page of %s of %s does not fit in memory, or is damaged; use fewer copies or `fields`, or a larger heap, as with JAVA_OPTS=-Xmx2g"
              .formatted(column, file),
          e);
    }
    // Decoders throw many kinds of exception at bytes that make no sense.
    return new Damage(file, "a page of %s cannot be decoded".formatted(column), e);
  }

  @Override
  public Column take(int rows, Conversion.Faults listener) {
    Column all = Columns.join(waiting);
    waiting.clear();
    if (rows < all.size()) {
      waiting.add(Columns.range(all, rows, all.size()));
    }
    while (!faults.isEmpty() && faults.firstKey() < taken + rows) {
      long row = faults.firstKey();
      listener.add((int) (row - taken), requireNonNull(faults.remove(row)));
    }
    taken += rows;
    return Columns.range(all, 0, rows);
  }
}
