package dev.millrace.transforms.excelinput;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.profile.ColumnCandidate;
import dev.millrace.api.profile.ProfileFeed;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.ColumnGuess;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.Headings;
import dev.millrace.libraries.workbooks.SheetRow;
import dev.millrace.transforms.excelinput.ExcelInput.Settings;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Gives a profile the rows of one sheet's table, once the guesses have seen them. */
final class SheetFeeder {
  private static final int MOST_BYTES = 1 << 20;

  private final ProfileFeed feed;
  private final String file;
  private final SheetTable table;
  private final List<String> names;
  private final IntFunction<ColumnGuess> guesses;
  private final Settings settings;
  private final LastSheetRows last;
  private final List<SheetRow> rows = new ArrayList<>();
  private long bytes;
  private int width;

  SheetFeeder(
      ProfileFeed feed,
      String file,
      SheetTable table,
      IntFunction<ColumnGuess> guesses,
      Settings settings) {
    this.feed = feed;
    this.file = file;
    this.table = table;
    this.guesses = guesses;
    this.settings = settings;
    names = table.headings().fieldNames();
    width = names.size();
    last = new LastSheetRows(settings.table());
  }

  void add(SheetRow row) {
    rows.add(row);
    last.add(row);
    bytes += row.bytes();
    width = Math.max(width, row.cells().size() - table.margin());
    if (rows.size() >= ProfileFeed.rowsAtOnce(width) || bytes >= MOST_BYTES) {
      flush();
    }
  }

  void finish() {
    flush();
    try {
      last.refuseTotals(
          file,
          row ->
              fields().stream()
                  .forEach(at -> parser(at - table.margin(), Type.TEXT).parse(row, at)));
    } catch (Failure totals) {
      feed.fail(totals);
    }
  }

  private void flush() {
    Map<Integer, String> faults = new HashMap<>();
    BitSet fields = fields();
    for (int row = 0; row < rows.size(); row++) {
      try {
        if (table.isRepeatedHeader(rows.get(row))) {
          throw new Failure(Headings.REPEATED);
        }
        SheetSplitReader.checkNothingElse(rows.get(row), fields, settings);
      } catch (Failure bad) {
        faults.put(row, requireNonNull(bad.getMessage()));
      }
    }
    List<ColumnCandidate> columns = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      ColumnGuess guess = guesses.apply(column);
      List<Column> readings = new ArrayList<>();
      for (Type type : guess.readings()) {
        readings.add(read(column, type, faults));
      }
      // Unlike text, a later cell can widen these. Until one does, they make no row bad.
      Type type = guess.typeSoFar();
      if (type == Type.DATE || type == Type.INTEGER || type == Type.DECIMAL) {
        readings.add(
            read(column, type == Type.DATE ? Type.TIMESTAMP : Type.NUMBER, new HashMap<>()));
      }
      columns.add(
          new ColumnCandidate(guess, name(column), readings, fields.get(table.margin() + column)));
    }
    feed.add(
        new ProfileFeed.Rows(
            file, rows.size(), row -> rows.get(row).number(), faults, row -> rows.get(row).text()),
        columns);
    rows.clear();
    bytes = 0;
  }

  private Column read(int column, Type type, Map<Integer, String> faults) {
    CellParser parser = parser(column, type);
    Column.Builder values = Column.builder(type, rows.size());
    for (int row = 0; row < rows.size(); row++) {
      try {
        values.addValue(parser.parse(rows.get(row), table.margin() + column));
      } catch (Failure bad) {
        values.addNull();
        faults.putIfAbsent(row, requireNonNull(bad.getMessage()));
      }
    }
    return values.build();
  }

  /** Returns the columns of the sheet that are fields so far. */
  private BitSet fields() {
    BitSet fields = new BitSet();
    for (int column = 0; column < width; column++) {
      fields.set(
          table.margin() + column, column < names.size() || guesses.apply(column).hasValues());
    }
    return fields;
  }

  private CellParser parser(int column, Type type) {
    return new CellParser(
        new Field(name(column), type), new FieldType(type, null, null), settings.values());
  }

  private String name(int column) {
    return column < names.size() ? names.get(column) : Headings.unnamed(column);
  }
}
