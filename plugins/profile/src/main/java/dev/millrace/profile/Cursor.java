package dev.millrace.profile;

import dev.millrace.api.data.Column;
import dev.millrace.api.profile.ColumnProfile.Misfit;
import org.jspecify.annotations.Nullable;

/** Where the rows of the current batch are. */
final class Cursor {
  private long before;
  private int size;
  private @Nullable Column files;
  private @Nullable Column lines;
  private @Nullable Column firstFiles;
  private @Nullable Column firstLines;

  void enter(int rows, @Nullable Column fileOfRow, @Nullable Column lineOfRow) {
    before += size;
    size = rows;
    files = fileOfRow;
    lines = lineOfRow;
    if (before == 0) {
      firstFiles = files;
      firstLines = lines;
    }
  }

  long rows() {
    return before + size;
  }

  long rowsBefore() {
    return before;
  }

  /** Returns one that stands at the first rows. */
  Cursor start() {
    Cursor start = new Cursor();
    start.enter(1, firstFiles, firstLines);
    return start;
  }

  /** Returns the first sighting of a value, with no count and no reason yet. */
  Misfit sighting(Column column, int row) {
    return new Misfit(
        Labels.of(column, row),
        0,
        "",
        before + row + 1,
        files == null ? null : (String) files.get(row),
        lines == null ? null : (Long) lines.get(row));
  }
}
