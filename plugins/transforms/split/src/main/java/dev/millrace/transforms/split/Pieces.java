package dev.millrace.transforms.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.BatchFunction;
import dev.millrace.api.run.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One copy's cutting. It emits whenever a batch is full, also in the middle of a value. */
final class Pieces implements BatchFunction {
  private final Split.Settings settings;
  private final int field;
  private final byte[] separator;
  private final Context context;

  /** For each waiting piece, the row that it came from. */
  private final int[] rows;

  private BytesColumn.Builder pieces = new BytesColumn.Builder(Type.TEXT, 0, 0);
  private LongColumn.Builder numbers = new LongColumn.Builder(Type.INTEGER, 0);
  private long bytes;

  Pieces(Split.Settings settings, int field, Context context) {
    this.settings = settings;
    this.field = field;
    this.separator = settings.separator().getBytes(UTF_8);
    this.context = context;
    this.rows = new int[context.batchRows()];
  }

  @Override
  public void process(Batch batch) {
    BytesColumn texts = (BytesColumn) batch.column(field);
    List<Column> columns = new ArrayList<>(batch.columns());
    if (settings.into() == null) {
      columns.remove(field);
    }
    Batch repeated = batch.withColumns(columns);
    for (int row = 0; row < batch.size(); row++) {
      cut(texts, row, repeated);
    }
    emit(repeated);
  }

  private void cut(BytesColumn texts, int row, Batch repeated) {
    long rowBytes = repeated.bytes(row);
    if (texts.isNull(row)) {
      pieces.addNull();
      numbers.addNull();
      added(repeated, row, rowBytes);
      return;
    }
    long number = 1;
    for (int start = texts.start(row), last = texts.end(row); start <= last; number++) {
      int end = pieceEnd(texts.data(), start, last);
      if (settings.trim()) {
        pieces.addValue(new String(texts.data(), start, end - start, UTF_8).strip());
      } else {
        pieces.add(texts.data(), start, end);
      }
      numbers.add(number);
      added(repeated, row, rowBytes + Integer.BYTES + Long.BYTES + end - start);
      start = end + separator.length;
    }
  }

  /** In UTF-8 no character occurs within another, so bytes can be searched as they are. */
  private int pieceEnd(byte[] data, int start, int last) {
    int length = separator.length;
    for (int at = start; at <= last - length; at++) {
      if (data[at] == separator[0] && Arrays.equals(data, at, at + length, separator, 0, length)) {
        return at;
      }
    }
    return last;
  }

  private void added(Batch repeated, int row, long rowBytes) {
    rows[pieces.size() - 1] = row;
    bytes += rowBytes;
    if (pieces.size() == rows.length || bytes >= context.batchBytes()) {
      emit(repeated);
    }
  }

  private void emit(Batch repeated) {
    Batch taken = repeated.take(rows, pieces.size());
    List<Column> columns = new ArrayList<>(taken.columns());
    columns.add(settings.into() == null ? field : columns.size(), pieces.build());
    if (settings.number() != null) {
      columns.add(numbers.build());
    }
    context.emit(taken.withColumns(columns));
    pieces = new BytesColumn.Builder(Type.TEXT, taken.size(), taken.size());
    numbers = new LongColumn.Builder(Type.INTEGER, taken.size());
    bytes = 0;
  }
}
