package dev.millrace.transforms.excelinput;

import dev.millrace.api.call.RowStore;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.InputFiles;
import dev.millrace.api.profile.ProfileFeed;
import dev.millrace.libraries.formats.ColumnGuess;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.GuessedColumns;
import dev.millrace.libraries.formats.TableGuess;
import dev.millrace.libraries.workbooks.Cell;
import dev.millrace.libraries.workbooks.SheetRow;
import dev.millrace.libraries.workbooks.Workbook;
import dev.millrace.transforms.excelinput.ExcelInput.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What planning learns from the files.
 *
 * @param fields the fields to give, in order
 * @param tables by the number of their file; a stream is left for the run if the fields are given
 */
record WorkbookSurvey(List<Field> fields, Map<Integer, SheetTable> tables) {
  /** Checks that the files have the fields that the user picked. */
  static WorkbookSurvey checking(
      Map<String, FieldType> given, List<InputFile> files, InputFiles found, Settings settings)
      throws IOException {
    List<String> names = List.copyOf(given.keySet());
    Map<Integer, SheetTable> tables = new HashMap<>();
    List<int[]> columns = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      if (files.get(i).size().isPresent()) {
        try (Workbook workbook =
            Workbook.open(files.get(i), settings.password(), settings.trustFormulas())) {
          SheetTable table = SheetTable.find(workbook, settings);
          tables.put(i, table);
          columns.add(
              table.columns(names, settings, files.size() == 1 && found.earlierFields().isEmpty()));
        }
      }
    }
    GuessedColumns.checkFound(names, columns, found.earlierFields());
    return new WorkbookSurvey(found.given(FieldType.fields(given)), tables);
  }

  /** Reads the files to their ends, to find their columns and guess their types. */
  static WorkbookSurvey guessing(
      List<InputFile> files,
      InputFiles found,
      Settings settings,
      RowStore.Disk disk,
      @Nullable ProfileFeed feed)
      throws IOException {
    Map<Integer, SheetTable> tables = new HashMap<>();
    GuessedColumns columns =
        new GuessedColumns(
            new TableGuess(settings.values(), List.of()),
            settings.table().unionByName(),
            found.earlierFields());
    for (InputFile file : files) {
      try (Workbook workbook = Workbook.open(file, settings.password(), settings.trustFormulas())) {
        SheetTable table = SheetTable.find(workbook, settings);
        tables.put(tables.size(), table);
        IntFunction<ColumnGuess> guesses = columns.of(table.headings());
        SheetFeeder feeder =
            feed == null ? null : new SheetFeeder(feed, workbook.name(), table, guesses, settings);
        try (DataRows rows =
            new DataRows(workbook.rows(table.sheet(), disk, () -> {}), table, settings.table())) {
          for (SheetRow row = rows.next(() -> {}); row != null; row = rows.next(() -> {})) {
            if (!table.isRepeatedHeader(row)) {
              guess(file.name(), row, table.margin(), guesses);
            }
            if (feeder != null) {
              feeder.add(row);
            }
          }
        }
        if (feeder != null) {
          feeder.finish();
        }
      }
    }
    if (feed != null) {
      feed.end(columns.guesses());
    }
    return new WorkbookSurvey(found.guessed(columns.fields()), tables);
  }

  private static void guess(
      String file, SheetRow row, int margin, IntFunction<ColumnGuess> guesses) {
    Supplier<String> place = () -> file + ":" + row.number();
    for (int column = margin; column < row.cells().size(); column++) {
      Cell cell = row.cell(column);
      if (cell != null && !(cell instanceof Cell.Fault)) {
        ColumnGuess guess = guesses.apply(column - margin);
        Type type = cell.type();
        if (type == Type.TEXT) {
          guess.addText(cell.text(), place);
        } else {
          guess.addTyped(type, cell.text(), place);
        }
      }
    }
  }
}
