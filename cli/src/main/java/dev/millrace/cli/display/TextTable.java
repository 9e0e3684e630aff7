package dev.millrace.cli.display;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Lines up columns of text. */
public final class TextTable {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private final List<Boolean> rightAligned = new ArrayList<>();
  private final List<String[]> rows = new ArrayList<>();
  private final int[] widths;

  /** Each heading starts with {@code <} or {@code >}, the side that its column keeps to. */
  public TextTable(String... headings) {
    widths = new int[headings.length];
    String[] titles = new String[headings.length];
    for (int i = 0; i < headings.length; i++) {
      rightAligned.add(headings[i].startsWith(">"));
      titles[i] = headings[i].substring(1);
    }
    add(titles);
  }

  /** Adds a row, which may lack its last cells. */
  public void add(String... cells) {
    String[] shown = new String[cells.length];
    for (int i = 0; i < cells.length; i++) {
      // A name is the user's text, and must not be able to steer the terminal.
      shown[i] = CONTROL.matcher(cells[i]).replaceAll(" ");
      widths[i] = Math.max(widths[i], shown[i].length());
    }
    rows.add(shown);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (String[] row : rows) {
      StringJoiner line = new StringJoiner("  ");
      for (int i = 0; i < row.length; i++) {
        String padding = " ".repeat(widths[i] - row[i].length());
        line.add(rightAligned.get(i) ? padding + row[i] : row[i] + padding);
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }
}
