package dev.millrace.transforms.csvoutput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.data.BytesColumn;
import java.nio.charset.Charset;

/** The characters that an encoding can hold. */
record Repertoire(Charset encoding) {
  /** Returns whether text reads back the same: some encodings swap a character for a like one. */
  boolean holds(String text) {
    // After a space, a byte-order mark is an ordinary character.
    String inside = " " + text;
    return encoding.equals(UTF_8) || new String(inside.getBytes(encoding), encoding).equals(inside);
  }

  /** Returns whether all of a text column is held, which is quicker than asking for each value. */
  boolean holds(BytesColumn column) {
    int start = column.start(0);
    return holds(new String(column.data(), start, column.end(column.size() - 1) - start, UTF_8));
  }
}
