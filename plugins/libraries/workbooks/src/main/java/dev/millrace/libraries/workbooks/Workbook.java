package dev.millrace.libraries.workbooks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.api.call.RowStore;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Secret;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** An open workbook. What is wrong with its file is thrown as a {@link Failure} that names it. */
public interface Workbook extends Closeable {
  String SAVE_AGAIN = "save it as .xlsx in Excel or LibreOffice";

  /** A sheet's rows, from the top. Empty ones may be left out. */
  interface Cursor extends Closeable {
    /** Returns the next row, or null from the end on. */
    @Nullable SheetRow next();
  }

  /**
   * Opens a file by its content, whatever its name.
   *
   * @param password used only if the file is encrypted
   * @param trustsFormulas whether saved results count even where the file says they are out of date
   */
  static Workbook open(InputFile file, @Nullable Secret password, boolean trustsFormulas)
      throws IOException {
    SeekableByteChannel channel = file.channel();
    try {
      String start = new String(Channels.newInputStream(channel).readNBytes(256), ISO_8859_1);
      channel.position(0);
      if (start.startsWith("PK\3\4")) {
        Archive archive = new Archive(channel);
        return archive.has(OdsWorkbook.CONTENT)
            ? new OdsWorkbook(file.name(), archive)
            : new XlsxWorkbook(file.name(), archive, trustsFormulas);
      }
      if (start.startsWith("\u00d0\u00cf\u0011\u00e0")) {
        return Container.open(file.name(), channel, password, trustsFormulas);
      }
      throw new Failure(file.name() + ": " + whatElse(start));
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw unreadable(file.name(), e);
    }
  }

  private static String whatElse(String start) {
    if (start.isEmpty()) {
      return "the file is empty; it needs at least a sheet with a header";
    }
    if (start.matches("(?s)\\W*<[?!a-zA-Z].*")) {
      return "the file is HTML or XML, not a workbook; " + SAVE_AGAIN;
    }
    return "the file is not an Excel workbook; if it is CSV or other text, read it with csv-input";
  }

  /** Returns the failure for what went wrong while a file was read. */
  static RuntimeException unreadable(String name, Exception cause) {
    if (cause instanceof Failure || cause instanceof CancellationException) {
      return (RuntimeException) cause;
    }
    String why = Objects.requireNonNullElse(cause.getMessage(), "it ends too early");
    String damage =
        "the workbook is damaged or unusual (%s); get a new copy, or %s"
            .formatted(why.lines().findFirst().orElse(""), SAVE_AGAIN);
    return new Failure(
        name + ": " + FileProblem.behind(cause).map(FileProblem::reason).orElse(damage), cause);
  }

  /** Returns the first rows that show something, from a row's number on, and closes the cursor. */
  static List<SheetRow> first(Cursor cursor, int from, int count) throws IOException {
    try (cursor) {
      List<SheetRow> rows = new ArrayList<>();
      SheetRow row;
      while (rows.size() < count && (row = cursor.next()) != null) {
        if (row.number() >= from && row.end() > 0) {
          rows.add(row);
        }
      }
      return rows;
    }
  }

  /** Returns the file's name, for messages. */
  String name();

  /** Returns the names of the sheets that can hold cells, hidden ones too. */
  List<String> sheets();

  /** Returns a sheet's rows. */
  default Cursor rows(String sheet, Context context) throws IOException {
    return rows(sheet, context::spillFile, context::checkCancelled);
  }

  /**
   * Returns a sheet's rows, outside a run too.
   *
   * @param disk takes the text of a large workbook
   */
  Cursor rows(String sheet, RowStore.Disk disk, Runnable checkCancelled) throws IOException;

  /** Returns rows whose text is right only in being blank or not, which takes no room. */
  Cursor outline(String sheet) throws IOException;

  /** Returns the {@link #first} rows of a sheet, with their text. */
  List<SheetRow> top(String sheet, int from, int count) throws IOException;
}
