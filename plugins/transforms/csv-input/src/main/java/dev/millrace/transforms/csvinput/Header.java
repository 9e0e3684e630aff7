package dev.millrace.transforms.csvinput;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.Headings;
import dev.millrace.transforms.csvinput.Line.Reading;
import java.util.Arrays;
import java.util.List;

/**
 * A file's header, which matches fields to columns.
 *
 * @param place the file and the line, for messages
 * @param width the most values that a row may have
 * @param linesAbove the lines that were skipped to reach it
 * @param endsInLineFeed whether it ends in LF, rather than CRLF or CR
 */
record Header(
    String place,
    Reading reading,
    Dialect dialect,
    int width,
    long linesAbove,
    boolean endsInLineFeed) {

  /** Returns a name for every column but the unnamed ones at the end. */
  List<String> fieldNames() {
    return filled().fieldNames();
  }

  /** Returns the layout for fields that the user picked; other columns are passed over. */
  Layout layout(List<String> fields) {
    int[] columns = new Headings(place, reading.values()).columns(fields, this::advice);
    int least = Math.max(reading.filled(), Arrays.stream(columns).max().orElse(0) + 1);
    return new Layout(dialect, columns, least, reading.values().size(), width, false, false);
  }

  /** Returns the layout for fields that came from a header; no value may be passed over. */
  Layout layoutOfAll(List<String> fields) {
    int[] columns = filled().columnsOfAll(fields, this::advice);
    return new Layout(dialect, columns, columns.length, columns.length, width, false, false);
  }

  private Headings filled() {
    return new Headings(place, reading.names().subList(0, Math.max(1, reading.filled())));
  }

  private String advice(String missing) {
    return reading.values().size() == 1
        ? "it has only " + Failure.quote(reading.values().get(0)) + ", so check `separator`"
        : Refusal.suggest(missing, reading.names());
  }
}
