package dev.millrace.transforms.excelinput;

import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.TableSettings;
import dev.millrace.libraries.formats.Totals;
import dev.millrace.libraries.workbooks.SheetRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The last rows of a sheet's table, among which there may be one of totals. */
final class LastSheetRows {
  private final boolean looksForTotals;
  private final List<SheetRow> last = new ArrayList<>();

  LastSheetRows(TableSettings settings) {
    looksForTotals = settings.looksForTotals();
  }

  void add(SheetRow row) {
    if (looksForTotals && !row.isEmpty()) {
      last.add(row);
      last.subList(0, Math.max(0, last.size() - Totals.ROWS)).clear();
    }
  }

  /**
   * Fails if totals have been read as data.
   *
   * @param parser throws a {@link Failure} for a bad row
   */
  void refuseTotals(String file, Consumer<SheetRow> parser) {
    Optional<Totals> totals = Totals.among(last.stream().map(SheetRow::texts).toList());
    if (totals.isEmpty()) {
      return;
    }
    SheetRow row = last.get(totals.get().index());
    try {
      parser.accept(row);
    } catch (Failure rejectedByItsReader) {
      return;
    }
    throw totals.get().failure(file, row.number(), row.text());
  }
}
