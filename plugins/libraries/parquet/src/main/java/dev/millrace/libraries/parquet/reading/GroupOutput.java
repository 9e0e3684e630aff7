package dev.millrace.libraries.parquet.reading;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Batch;
import dev.millrace.api.run.Context;
import dev.millrace.libraries.formats.Conversion;
import dev.millrace.libraries.formats.RowOrigin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Emits the rows of a row group, and rejects the bad ones in the order of the file. */
final class GroupOutput {
  private record Fault(int field, String cause) {}

  /** See {@link Context#reject(String, long, String, String)}. */
  interface BadRows {
    void reject(String file, long line, String text, String cause);
  }

  private final String file;
  private final long rowsBefore;
  private final List<FieldSource> picks;
  private final int[] allFields;
  private final RowOrigin origin;
  private final Consumer<Batch> goodRows;
  private final BadRows badRows;

  /** By the row's place in its group. */
  private final Map<Long, Fault> faults = new HashMap<>();

  GroupOutput(
      String file,
      long rowsBefore,
      List<FieldSource> picks,
      RowOrigin origin,
      Consumer<Batch> goodRows,
      BadRows badRows) {
    this.file = file;
    this.rowsBefore = rowsBefore;
    this.picks = picks;
    this.origin = origin;
    this.goodRows = goodRows;
    this.badRows = badRows;
    allFields = new int[picks.size()];
    for (int field = 0; field < allFields.length; field++) {
      allFields[field] = field;
    }
  }

  /** Returns about the bytes that it adds to each row. */
  int addedBytes() {
    return origin.file() == null ? 0 : file.length();
  }

  /** Notes the bad values of a field. A row's error names its first, whichever was read first. */
  Conversion.Faults faultsOf(int field, Selection rows) {
    return (row, cause) ->
        faults.merge(
            rows.get(row),
            new Fault(field, cause),
            (one, other) -> other.field() < one.field() ? other : one);
  }

  void forgetFaults() {
    faults.clear();
  }

  /** Adds to the indexes of some rows those of the bad ones, whose values no filter can judge. */
  int[] withBadRows(int[] indexes, PartialBatch part) {
    return faults.isEmpty()
        ? indexes
        : IntStream.concat(IntStream.of(indexes), IntStream.of(rows(part, 0, true)))
            .sorted()
            .distinct()
            .toArray();
  }

  private int[] rows(PartialBatch part, int from, boolean bad) {
    return IntStream.range(from, part.size())
        .filter(row -> faults.containsKey(part.rows.get(row)) == bad)
        .toArray();
  }

  /** Takes rows that have all their fields. */
  void emit(PartialBatch part) {
    Batch batch = origin.addTo(part.batchOf(allFields), file, row -> line(part, row));
    int[] bad = faults.isEmpty() ? new int[0] : rows(part, 0, true);
    if (bad.length == 0) {
      goodRows.accept(batch);
      return;
    }
    // The rows before the first bad one go first: a reader may need no more than those.
    goodRows.accept(batch.copyRange(0, bad[0]));
    for (int row : bad) {
      Fault fault = requireNonNull(faults.get(part.rows.get(row)));
      String cause = "field \"%s\": %s".formatted(picks.get(fault.field()).name(), fault.cause());
      badRows.reject(file, line(part, row), text(part, row), cause);
    }
    int[] good = rows(part, bad[0], false);
    goodRows.accept(batch.take(good, good.length));
  }

  private long line(PartialBatch part, int row) {
    return rowsBefore + part.rows.get(row) + 1;
  }

  /** A row has no text in the file, so its error shows it as a JSON object. */
  private String text(PartialBatch part, int row) {
    StringBuilder json = new StringBuilder();
    for (int field : allFields) {
      JsonPrinter.quote(json.append(field == 0 ? '{' : ','), picks.get(field).name());
      JsonPrinter.append(json.append(':'), part.stored(field), row);
    }
    return json.append('}').toString();
  }
}
