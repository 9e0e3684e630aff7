package dev.millrace.transforms.csvinput;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.FileText;
import dev.millrace.libraries.formats.Footer;
import dev.millrace.libraries.formats.Headings;
import dev.millrace.transforms.csvinput.CsvInput.Settings;
import dev.millrace.transforms.csvinput.RowBuffer.Piece;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An open file whose header has been read, and whose rows are still to be cut into splits. */
final class CsvFile implements Closeable {
  private final FileText text;
  private final Settings settings;
  private final @Nullable CsvHeader header;
  private final CsvLayout layout;
  private final Body body;
  private final int skippedRows;

  /** Those after the last row so far. If no other follows, they are skipped. */
  private NullRows bareRows = new NullRows(0);

  private long blankRows;
  private final TrailingLines lastLines;

  private CsvFile(FileText text, Settings settings, @Nullable List<String> names)
      throws IOException {
    this.text = text;
    this.settings = settings;
    lastLines = new TrailingLines(settings.syntax());
    RowBuffer buffer = new RowBuffer(text);
    if (settings.table().header()) {
      header = new HeaderSearch(text, buffer, settings).find();
      layout = layout(header, names);
      skippedRows = header.rowsBelow();
    } else {
      header = null;
      Syntax syntax = settings.syntax();
      CsvDialect dialect = syntax.dialect(requireNonNullElse(syntax.separator(), ","), false);
      layout = CsvLayout.positional(dialect, requireNonNull(names).size(), settings.ragged());
      skippedRows = buffer.skipRows(settings.table().skipRows(), dialect);
    }
    body = new Body(text, buffer, layout.dialect(), settings.table().footerRows());
  }

  /**
   * Opens a file and reads its header.
   *
   * @param names the fields to read, or null for every column of the header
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

  private CsvLayout layout(CsvHeader found, @Nullable List<String> names) {
    if (names == null) {
      return found.layoutOfFirst(found.reading().values().size(), settings.ragged());
    }
    // A pipe has no other file that could have what it lacks.
    boolean union = settings.table().unionByName() && !text.isStream();
    return settings.fields() == null
        ? found.layoutOfAll(names, settings.ragged())
        : found.layout(names, settings.ragged(), union);
  }

  CsvHeader header() {
    return requireNonNull(header);
  }

  CsvLayout layout() {
    return layout;
  }

  long bytesRead() {
    return text.bytesRead();
  }

  /** Returns the whole rows among the next {@code size} bytes, at least one; null at the end. */
  @Nullable CsvSplit next(int size) throws IOException {
    Piece piece;
    while ((piece = body.next(size)) != null) {
      NullRows ending = new NullRows(piece.line());
      int length =
          layout.isOneColumn() || header == null
              ? piece.length()
              : withoutEmptyEnd(piece, header, ending);
      if (length > 0) {
        CsvSplit split =
            new CsvSplit(
                text.name(),
                piece.line(),
                layout,
                bareRows,
                piece.bytes(),
                length,
                text.storedOffset(piece.offset()));
        bareRows = ending;
        if (settings.table().looksForTotals()) {
          lastLines.add(split);
        }
        return split;
      } else if (bareRows.lines().isEmpty()) {
        bareRows = ending;
      } else {
        ending.all().forEach(bareRows::add);
      }
    }
    return null;
  }

  /** After the last split, fails if a row of totals has been read as data. */
  void refuseTotals(List<CsvFieldParser> parsers, Predicate<String> isUsed) {
    if (header != null) {
      lastLines.refuseTotals(header.reading().separator(), parsers, isUsed);
    }
  }

  /** Reports the lines that reached no split. It is called after the last split. */
  void countSkipped(Context context) {
    context.count(Headings.TITLE_LINES, header == null ? 0 : header.linesAbove());
    context.count(Headings.SKIPPED_ROWS, header == null ? 0 : skippedRows);
    context.count(Headings.EMPTY_ROWS, blankRows + bareRows.count());
    context.count(Footer.ROWS, body.skipped());
  }

  /** Notes the empty rows and comments that end a piece, and returns its length without them. */
  private int withoutEmptyEnd(Piece piece, CsvHeader header, NullRows bare) {
    CsvDialect dialect = layout.dialect();
    byte[] bytes = piece.bytes();
    int length = piece.length();
    long line = 0;
    while (length > 0) {
      int end = Bytes.withoutLineEnd(bytes, length);
      int start = Bytes.lastLineEnd(bytes, 0, end) + 1;
      // csv-output marks a last row of nulls as data by leaving its line feed off.
      boolean marked = end == length && header.endsInLineFeed();
      boolean isBlank = dialect.isBlank(bytes, start, end);
      boolean isBare = !isBlank && !marked && dialect.isBare(bytes, start, end);
      if (!(isBlank || isBare || dialect.isComment(bytes, start))
          || !startsRow(piece, start, end)) {
        break;
      }
      line = line == 0 ? piece.line() + Bytes.countLines(bytes, 0, start) : line - 1;
      blankRows += isBlank ? 1 : 0;
      if (isBare) {
        bare.add(line);
      }
      length = start;
    }
    return length;
  }

  /** The last line of a row of several has a closing quote, or follows an escape. */
  private boolean startsRow(Piece piece, int start, int end) {
    CsvDialect dialect = layout.dialect();
    byte[] bytes = piece.bytes();
    boolean unsure =
        (start > 1 && bytes[start - 2] == dialect.escape())
            || IntStream.range(start, end).anyMatch(at -> bytes[at] == dialect.quote());
    if (!unsure) {
      return true;
    }
    RowEnds rows = new RowEnds(dialect);
    rows.scan(bytes, 0, start);
    return rows.whole() == start;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
