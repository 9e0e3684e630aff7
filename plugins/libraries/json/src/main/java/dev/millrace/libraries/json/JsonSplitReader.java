package dev.millrace.libraries.json;

import dev.millrace.api.data.Batch;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Splits;
import dev.millrace.libraries.formats.PointCheck;
import dev.millrace.libraries.formats.RowOrigin;
import dev.millrace.libraries.json.JsonDecoder.Decoded;
import java.util.NavigableMap;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a source: turns splits into batches, and rejects bad rows in the order of the file.
 */
public final class JsonSplitReader implements Splits.Reader<JsonSplit> {
  /** Takes the rows and the rejects in place of the engine, as {@link Context} would. */
  public interface Receiver {
    void emit(Batch rows);

    void reject(String file, long line, String text, String cause);
  }

  private final @Nullable Receiver receiver;
  private final JsonDecoder decoder;
  private final PointCheck points;
  private final RowOrigin origin;
  private final Context context;
  private final int mostRows;

  /** Makes one, which should then be {@linkplain PointCheck#around part of the check}. */
  public JsonSplitReader(JsonFields fields, PointCheck points, RowOrigin origin, Context context) {
    this(fields, points, origin, context, null);
  }

  /** Makes one that, if it has a receiver, gives that every field, whether or not it is used. */
  public JsonSplitReader(
      JsonFields fields,
      PointCheck points,
      RowOrigin origin,
      Context context,
      @Nullable Receiver receiver) {
    this.receiver = receiver;
    this.points = points;
    this.origin = origin;
    this.context = context;
    decoder = new JsonDecoder(fields, name -> receiver != null || context.isUsed(name), points);
    int fitting = context.batchBytes() / (Long.BYTES * fields.parsers().size());
    mostRows = Math.max(1, Math.min(context.batchRows(), fitting));
  }

  @Override
  public void read(JsonSplit split) {
    IntToLongFunction lines = split.lines();
    for (int first = 0; first < split.rows(); first += mostRows) {
      Decoded decoded = decoder.decode(split, first, Math.min(mostRows, split.rows() - first));
      // The rows before a malformed one count as they would in a batch of their own.
      emit(split, lines, first, decoded);
      if (decoded.cutShort() != null) {
        throw decoded.cutShort();
      }
    }
  }

  private void emit(JsonSplit split, IntToLongFunction lines, int first, Decoded decoded) {
    points.beforeEmitting(context);
    NavigableMap<Integer, String> faults = decoded.faults();
    Batch all = origin.addTo(decoded.rows(), split.file(), row -> lines.applyAsLong(first + row));
    int size = all.size();
    int clean = faults.isEmpty() ? size : faults.firstKey();
    emit(all.copyRange(0, clean));
    if (clean < size) {
      faults.forEach(
          (row, fault) ->
              reject(split.file(), lines.applyAsLong(first + row), split.text(first + row), fault));
      int[] rest = IntStream.range(clean, size).filter(row -> !faults.containsKey(row)).toArray();
      emit(all.take(rest, rest.length));
    }
  }

  private void emit(Batch rows) {
    if (receiver == null) {
      context.emit(rows);
    } else {
      receiver.emit(rows);
    }
  }

  private void reject(String file, long at, String text, String cause) {
    if (receiver == null) {
      context.reject(file, at, text, cause);
    } else {
      receiver.reject(file, at, text, cause);
    }
  }
}
