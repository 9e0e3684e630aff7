package dev.millrace.transforms.excelinput;

import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.TableSettings;
import dev.millrace.libraries.workbooks.SheetRow;
import dev.millrace.libraries.workbooks.Workbook;
import dev.millrace.transforms.excelinput.SheetSplits.Split;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts the rows of one sheet's table into splits. */
final class SheetSplitter implements Closeable {
  private final String file;

  private final SheetTable table;
  private final int[] columns;
  private final DataRows data;
  private final LastSheetRows last;

  /** Damage waits for the rows before it, so that the earliest fault is the one reported. */
  private @Nullable Failure damage;

  SheetSplitter(
      Workbook workbook, SheetTable table, int[] columns, TableSettings settings, Context context)
      throws IOException {
    this.file = workbook.name();

    this.table = table;
    this.columns = columns;
    last = new LastSheetRows(settings);
    data = new DataRows(workbook.rows(table.sheet(), context), table, settings);
    if (table.sheetsSkipped() > 0) {
      context.count("sheets with none of the fields skipped", table.sheetsSkipped());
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
    return rows.isEmpty() ? null : new Split(file, table, columns, rows);
  }

  private void fill(List<SheetRow> rows, Context context) {
    long bytes = 0;
    SheetRow row;
    while (rows.size() < context.batchRows()
        && bytes < context.batchBytes()
        && (row = data.next(context::checkCancelled)) != null) {
      rows.add(row);
      bytes += row.bytes();
      last.add(row);
    }
  }

  /** After the last split, counts what was skipped, and fails if totals have been read as data. */
  void finish(RowParser parser, Context context) {
    data.countSkipped(context);
    last.refuseTotals(file, row -> parser.parse(row, columns));
  }

  @Override
  public void close() throws IOException {
    data.close();
  }
}
