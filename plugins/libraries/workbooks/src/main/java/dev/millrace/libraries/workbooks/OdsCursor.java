package dev.millrace.libraries.workbooks;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of a table of OpenDocument, in which like rows and like cells are written once.
 */
final class OdsCursor implements Workbook.Cursor {
  private static final String OFFICE = "urn:oasis:names:tc:opendocument:xmlns:office:1.0";
  private static final String CALC =
      "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0";
  private static final int MOST_COLUMNS = 16_384;
  private static final int MOST_ROWS = 1 << 24;

  private final String file;
  private final Xml xml;
  private final int table;
  private List<@Nullable Cell> cells = List.of();
  private long number;
  private int repeats;

  /** Takes over XML that stands on the table. */
  OdsCursor(String file, Xml xml) {
    this.file = file;
    this.xml = xml;
    table = xml.depth();
  }

  @Override
  public @Nullable SheetRow next() {
    try {
      while (repeats == 0 && xml.nextInside(table)) {
        if (xml.name().equals("table-row")) {
          int count = xml.count("number-rows-repeated");
          cells = cells();
          if (cells.isEmpty()) {
            number += count;
          } else {
            repeats = count;
          }
        } else if (xml.name().equals("shapes")) {
          // A drawing may hold a table of its own.
          xml.nextChild(xml.depth(), "");
        }
      }
      if (repeats == 0) {
        return null;
      }
      if (number + repeats > MOST_ROWS) {
        throw new IOException("a row is outside the limit of 16 million rows");
      }
      repeats--;
      return new SheetRow((int) ++number, cells, false);
    } catch (IOException | NumberFormatException e) {
      throw Workbook.unreadable(file + ":" + (number + 1), e);
    }
  }

  private List<@Nullable Cell> cells() throws IOException {
    SheetRow.Builder row = new SheetRow.Builder();
    long column = 0;
    for (int depth = xml.depth(); xml.nextChild(depth); ) {
      int count = xml.count("number-columns-repeated");
      Cell cell = cell();
      if (cell != null && column + count > MOST_COLUMNS) {
        throw new IOException("a cell is outside the limit of 16,384 columns");
      }
      for (int i = 0; cell != null && i < count; i++) {
        row.add((int) column + i, cell, CellFormat.GENERAL);
      }
      column += count;
    }
    return row.build(0).cells();
  }

  private @Nullable Cell cell() throws IOException {
    if (xml.attribute(CALC, "value-type").equals("error")) {
      return Cell.Fault.error(paragraphs());
    }
    return switch (xml.attribute(OFFICE, "value-type")) {
      case "float", "percentage", "currency" ->
          XlsxCells.number(xml.attribute(OFFICE, "value"), CellFormat.GENERAL, false);
      case "boolean" -> new Cell.Flag(xml.attribute("boolean-value").equals("true"));
      case "date" -> XlsxCells.isoTime(xml.attribute("date-value"), CellFormat.GENERAL);
      case "time" -> XlsxCells.isoTime(xml.attribute("time-value"), CellFormat.GENERAL);
      default -> text();
    };
  }

  private @Nullable Cell text() throws IOException {
    String formula = xml.attribute("formula");
    boolean typed = !xml.attribute(OFFICE, "value-type").isEmpty();
    String stored = xml.attribute("string-value");
    String text = stored.isEmpty() ? paragraphs() : stored;
    if (typed || !text.isEmpty()) {
      return new Cell.Text(text);
    }
    // LibreOffice leaves the type out where a formula gives empty text.
    return formula.isEmpty() ? null : new Cell.Text("");
  }

  private String paragraphs() throws IOException {
    StringBuilder text = new StringBuilder();
    for (int depth = xml.depth(), count = 0; xml.nextChild(depth, "p"); count++) {
      xml.paragraph(text.append(count == 0 ? "" : "\n"));
    }
    return text.toString();
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
