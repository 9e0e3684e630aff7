package dev.millrace.transforms.csvinput;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.FileText;
import dev.millrace.libraries.formats.Headings;
import dev.millrace.transforms.csvinput.CsvInput.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open file whose header has been read, and whose rows are still to be cut into splits. */
final class CsvFile implements Closeable {

  private final FileText text;
  private final RowBuffer buffer;
  private final @Nullable Header header;
  private final List<String> fieldNames;
  private final Layout layout;

  /** Rows of bare separators: rows of nulls if another row follows them, and otherwise skipped. */
  private long bareRows;

  private long blankRows;

  private CsvFile(FileText text, Settings settings, @Nullable List<String> names)
      throws IOException {
    this.text = text;
    buffer = new RowBuffer(text);
    if (!settings.header()) {
      header = null;
      fieldNames = requireNonNull(names);
      layout = Headless.layout(settings, fieldNames.size());
      Headless.skipTop(text, buffer, layout.dialect(), settings.skipRows());
      return;
    }
    header = new HeaderSearch(text, buffer, settings).find();
    fieldNames = names == null ? header.fieldNames() : names;
    layout = settings.fields() == null ? header.layoutOfAll(fieldNames) : header.layout(fieldNames);
  }

  /**
   * Opens a file and reads its header.
   *
   * @param names the fields to read, or null to take them from the header
   * @throws Failure if there is no header with those names
   */
  static CsvFile open(InputFile file, Settings settings, @Nullable List<String> names)
      throws IOException {
    FileText text = new FileText(file, settings.encoding());
    try {
      return new CsvFile(text, settings, names);
    } catch (IOException | RuntimeException e) {
      text.close();
      throw e;
    }
  }

  List<String> fieldNames() {
    return fieldNames;
  }

  long bytesRead() {
    return text.bytesRead();
  }

  /** Returns the whole rows among the next {@code size} bytes, at least one; null at the end. */
  @Nullable Split next(int size) throws IOException {
    RowBuffer.Piece piece;
    while ((piece = buffer.cut(size, layout.dialect())) != null) {
      long nullRows = bareRows;
      bareRows = 0;
      int length =
          layout.isOneColumn() || header == null ? piece.length() : withoutEmptyEnd(piece, header);
      if (length > 0) {
        return new Split(
            text.name(),
            piece.line(),
            layout,
            nullRows,
            piece.bytes(),
            length,
            text.isAsStored() ? piece.offset() : -1);
      }
      bareRows += nullRows;
    }
    return null;
  }

  /** Reports the lines that reached no split. It is called after the last split. */
  void countSkipped(Context context) {
    if (header != null && header.linesAbove() > 0) {
      context.count(Headings.TITLE_LINES, header.linesAbove());
    }
    if (blankRows + bareRows > 0) {
      context.count(Headings.EMPTY_ROWS, blankRows + bareRows);
    }
  }

  /** Counts the empty rows that end a piece, and returns its length without them. */
  private int withoutEmptyEnd(RowBuffer.Piece piece, Header header) {
    byte[] bytes = piece.bytes();
    int length = piece.length();
    while (length > 0) {
      int end = Bytes.withoutLineEnd(bytes, length);
      int start = Bytes.lastLineEnd(bytes, 0, end) + 1;
      // csv-output marks a last row of nulls as data by leaving its line feed off.
      boolean marked = end == length && header.endsInLineFeed();
      if (layout.dialect().isBlank(bytes, start, end)) {
        blankRows++;
      } else if (!marked && layout.dialect().isBare(bytes, start, end)) {
        bareRows++;
      } else {
        break;
      }
      length = start;
    }
    return length;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
