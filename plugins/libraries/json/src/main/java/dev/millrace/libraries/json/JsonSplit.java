package dev.millrace.libraries.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.libraries.formats.Words;
import java.util.function.IntToLongFunction;

/**
 * Whole rows, with nothing but white space between them.
 *
 * @param file the file's name, for messages
 * @param line the line on which the bytes start
 * @param form how the rows were found
 * @param bytes UTF-8, not yet validated, with {@link #SLACK} zeros after the last row
 * @param bounds each row's start and end
 */
public record JsonSplit(String file, long line, Form form, byte[] bytes, int[] bounds) {
  static final int SLACK = 2 * Long.BYTES;

  /** What tells the rows apart. */
  public enum Form {
    /** Quotes and brackets, so that a malformed row casts doubt on the rest. */
    DOCUMENT,
    /** Line ends. */
    LINES,
    /** They came one by one, as {@link JsonValues}. Any may be null. */
    VALUES
  }

  /** Returns how many rows it has. */
  public int rows() {
    return bounds.length / 2;
  }

  /** Returns where in the bytes a row starts. */
  public int start(int row) {
    return bounds[2 * row];
  }

  /** Returns where in the bytes a row ends. */
  public int end(int row) {
    return bounds[2 * row + 1];
  }

  /** Returns whether a row is null, or else no JSON at all. */
  boolean isNull(int row) {
    return bytes[start(row)] == 'n';
  }

  /** Returns a row as it stands in the file. */
  public String text(int row) {
    return new String(bytes, start(row), end(row) - start(row), UTF_8);
  }

  /** Counts from the start of the split. */
  long lineOf(int row) {
    return line + ByteWindow.countLines(bytes, 0, start(row));
  }

  /** Returns what gives each row's line, quickly for a row near the last that it was asked for. */
  IntToLongFunction lines() {
    return new IntToLongFunction() {
      private int countedTo;
      private long reached = line;

      @Override
      public long applyAsLong(int row) {
        int start = start(row);
        reached +=
            ByteWindow.countLines(bytes, countedTo, start)
                - ByteWindow.countLines(bytes, start, countedTo);
        countedTo = start;
        return reached;
      }
    };
  }

  /** Returns the file and the line of a row, for a message. */
  String place(int row) {
    return file + ":" + lineOf(row);
  }

  boolean hasCommaBetweenDigits(int row) {
    long found = 0;
    for (int at = start(row) + 1, end = end(row); at < end; at += Long.BYTES) {
      long commas =
          Words.zeros(Words.word(bytes, at) ^ (',' * Words.ONES)) & Words.firstBytes(end - at);
      found |=
          commas
              & Words.digits(Words.word(bytes, at - 1))
              & Words.digits(Words.word(bytes, at + 1));
    }
    return found != 0;
  }
}
