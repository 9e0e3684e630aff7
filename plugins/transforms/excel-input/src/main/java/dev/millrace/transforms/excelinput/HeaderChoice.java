package dev.millrace.transforms.excelinput;

import dev.millrace.libraries.formats.Headings;
import dev.millrace.libraries.workbooks.Cell;
import dev.millrace.libraries.workbooks.SheetRow;
import java.util.List;

/**
 * Chooses which of a sheet's top rows is the header, and gives its index.
 *
 * @param top the first rows that are not empty: at least one
 */
record HeaderChoice(List<SheetRow> top) {
  /** Takes the first row that names most of the fields, if what is above it can be a title. */
  int byNames(List<String> fields) {
    int best = 0;
    int mostNamed = -1;
    int widestAbove = 0;
    for (int index = 0; index < candidates(); index++) {
      SheetRow row = top.get(index);
      int named = Headings.countNamed(row.texts(), fields);
      if (named > mostNamed && (row.filled() > widestAbove || isAfterGap(index))) {
        best = index;
        mostNamed = named;
      }
      widestAbove = Math.max(widestAbove, row.filled());
    }
    return best;
  }

  /** Takes the first row, unless a wider row of names follows before any two rows form a table. */
  int byShape() {
    int widestAbove = top.get(0).filled();
    for (int index = 1; index < candidates() && !continuesTable(index); index++) {
      SheetRow row = top.get(index);
      if (row.filled() > widestAbove && looksLikeHeader(index)) {
        return index;
      }
      widestAbove = Math.max(widestAbove, row.filled());
    }
    return 0;
  }

  private int candidates() {
    return Math.min(top.size(), Headings.MOST_TITLE_ROWS + 1);
  }

  private boolean continuesTable(int index) {
    SheetRow above = top.get(index - 1);
    return above.filled() > 1 && above.isUnbroken() && top.get(index).end() <= above.end();
  }

  /** A row set apart by an empty one, or a row of text with something else under it. */
  private boolean looksLikeHeader(int index) {
    SheetRow row = top.get(index);
    boolean aboveFigures = index + 1 < top.size() && !top.get(index + 1).isAllText();
    return row.isUnbroken()
        && row.cell(row.start()) instanceof Cell.Text
        && (isAfterGap(index) || (row.isAllText() && aboveFigures));
  }

  private boolean isAfterGap(int index) {
    return index > 0 && top.get(index).number() > top.get(index - 1).number() + 1;
  }
}
