package dev.millrace.transforms.excelinput;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.Headings;
import dev.millrace.libraries.workbooks.Workbook;
import dev.millrace.transforms.excelinput.ExcelInput.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The sheet to read: the one that is named, or else the only one that can be meant.
 *
 * @param skipped how many others hold data, but none of the fields
 */
record SheetChoice(String sheet, int skipped) {
  static SheetChoice of(Workbook workbook, Settings settings) throws IOException {
    if (settings.sheet() != null) {
      return new SheetChoice(named(workbook, settings.sheet()), 0);
    }
    List<String> filled = filled(workbook);
    List<String> candidates =
        filled.size() == 1 || settings.fields() == null
            ? filled
            : namingAny(workbook, filled, List.copyOf(settings.fields().keySet()));
    if (candidates.size() != 1) {
      throw new Failure(
          "%s: %s sheets hold data; set `sheet` to one of %s"
              .formatted(
                  workbook.name(),
                  filled.size(),
                  filled.stream().map(Failure::quote).collect(joining(", "))));
    }
    return new SheetChoice(candidates.get(0), filled.size() - 1);
  }

  private static String named(Workbook workbook, String wanted) {
    List<String> sheets = workbook.sheets();
    List<String> alike =
        sheets.stream().filter(sheet -> sheet.strip().equalsIgnoreCase(wanted.strip())).toList();
    if (!sheets.contains(wanted) && alike.size() != 1) {
      throw new Failure(
          "%s: there is no sheet %s; %s"
              .formatted(workbook.name(), Failure.quote(wanted), Refusal.suggest(wanted, sheets)));
    }
    return sheets.contains(wanted) ? wanted : alike.get(0);
  }

  private static List<String> filled(Workbook workbook) throws IOException {
    List<String> filled = new ArrayList<>();
    for (String sheet : workbook.sheets()) {
      if (!Workbook.first(workbook.outline(sheet), 1, 1).isEmpty()) {
        filled.add(sheet);
      }
    }
    if (filled.isEmpty()) {
      throw new Failure(workbook.name() + ": the workbook is empty; it needs at least a header");
    }
    return filled;
  }

  /** Returns the first two sheets near whose top one of the fields is named. */
  private static List<String> namingAny(Workbook workbook, List<String> sheets, List<String> fields)
      throws IOException {
    List<String> naming = new ArrayList<>();
    for (String sheet : sheets) {
      if (naming.size() < 2
          && workbook.top(sheet, 1, Headings.MOST_TITLE_ROWS + 1).stream()
              .anyMatch(row -> Headings.countNamed(row.texts(), fields) > 0)) {
        naming.add(sheet);
      }
    }
    return naming;
  }
}
