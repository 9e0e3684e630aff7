package dev.millrace.transforms.excelinput;

import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.Headings;
import dev.millrace.libraries.workbooks.SheetRow;
import dev.millrace.libraries.workbooks.Workbook;
import dev.millrace.transforms.excelinput.SheetSplits.Split;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts the rows below one sheet's header into splits, and counts the rows that it skips. */
final class SheetSplitter implements Closeable {
  private final String file;
  private final Table table;
  private final Workbook.Cursor cursor;
  private int lastRow;

  /** Damage waits for the rows before it, so that the earliest fault is the one reported. */
  private @Nullable Failure damage;

  SheetSplitter(Workbook workbook, Table table, Context context) throws IOException {
    this.file = workbook.name();
    this.table = table;
    cursor = workbook.rows(table.sheet(), context);
    lastRow = table.headerRow();
    if (table.sheetsSkipped() > 0) {
      context.count("sheets with none of the fields skipped", table.sheetsSkipped());
    }
    if (lastRow > 1) {
      context.count(Headings.TITLE_LINES, lastRow - 1);
    }
  }

  /** Returns about a batch's worth of rows, or null after the last. */
  @Nullable Split next(Context context) {
    List<SheetRow> rows = new ArrayList<>();
    if (damage == null) {
      try {
        fill(rows, context);
      } catch (Failure failure) {
        damage = failure;
      }
    }
    if (rows.isEmpty() && damage != null) {
      throw damage;
    }
    return rows.isEmpty() ? null : new Split(file, table.columns(), rows);
  }

  private void fill(List<SheetRow> rows, Context context) {
    int before = lastRow;
    long bytes = 0;
    SheetRow row;
    while (rows.size() < context.batchRows()
        && bytes < context.batchBytes()
        && (row = cursor.next()) != null) {
      context.checkCancelled();
      lastRow = Math.max(lastRow, row.number());
      if (row.number() > table.headerRow() && !row.isEmpty()) {
        rows.add(row);
        bytes += row.bytes();
      }
    }
    if (lastRow - before > rows.size()) {
      context.count(Headings.EMPTY_ROWS, lastRow - before - rows.size());
    }
  }

  @Override
  public void close() throws IOException {
    cursor.close();
  }
}
