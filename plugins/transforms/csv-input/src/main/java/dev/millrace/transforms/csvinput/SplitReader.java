package dev.millrace.transforms.csvinput;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Splits;
import dev.millrace.libraries.formats.Headings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One copy's work: turns splits into batches, and rejects bad rows in the order of the file. */
final class SplitReader implements Splits.Reader<Split> {
  private final List<FieldParser> parsers;
  private final Context context;
  private final Block block;

  /** Lines are counted only as far as the last bad row, which is at this offset and line. */
  private int countedTo;

  private long line;

  SplitReader(List<FieldParser> parsers, Context context) {
    this.parsers = parsers;
    this.context = context;
    block = new Block(context.batchRows(), context.batchBytes());
  }

  @Override
  public void read(Split split) {
    block.load(split);
    countedTo = 0;
    line = split.line();
    for (long left = split.nullRows(); left > 0; left -= block.capacity()) {
      context.emit(nulls((int) Math.min(left, block.capacity())));
    }
    while (block.advance()) {
      List<Column> columns = new ArrayList<>(parsers.size());
      for (int field = 0; field < parsers.size(); field++) {
        FieldParser parser = parsers.get(field);
        // Any text is good, but other types must be parsed to find the bad rows.
        columns.add(
            parser.type() == Type.TEXT && !context.isUsed(parser.name())
                ? TextColumns.blank(block.rows())
                : parser.parse(block, split.layout().columns()[field]));
      }
      Batch all = Batch.of(block.rows(), columns);
      if (block.hasFaults()) {
        emitAroundBadRows(all, split);
      } else {
        context.emit(all);
      }
    }
    if (block.emptyRows() > 0) {
      context.count(Headings.EMPTY_ROWS, block.emptyRows());
    }
  }

  private Batch nulls(int rows) {
    List<Column> columns = new ArrayList<>();
    for (FieldParser parser : parsers) {
      columns.add(Column.of(parser.type(), Collections.nCopies(rows, null)));
    }
    return Batch.of(rows, columns);
  }

  /** The rows before the first bad one go first: a reader may need no more than those. */
  private void emitAroundBadRows(Batch batch, Split split) {
    int first = 0;
    while (first < batch.size() && block.fault(first) == null) {
      first++;
    }
    context.emit(batch.copyRange(0, first));
    int[] good = new int[batch.size()];
    int count = 0;
    for (int row = first; row < batch.size(); row++) {
      String fault = block.fault(row);
      if (fault == null) {
        good[count++] = row;
      } else {
        line += Bytes.countLines(split.bytes(), countedTo, block.rowStart(row));
        countedTo = block.rowStart(row);
        context.reject(split.file(), line, block.rowText(row), fault);
      }
    }
    context.emit(batch.take(good, count));
  }
}
