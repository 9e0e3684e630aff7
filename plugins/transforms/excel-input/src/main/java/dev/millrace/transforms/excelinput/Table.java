package dev.millrace.transforms.excelinput;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.Headings;
import dev.millrace.libraries.workbooks.SheetRow;
import dev.millrace.libraries.workbooks.Workbook;
import dev.millrace.transforms.excelinput.ExcelInput.Settings;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Where the fields are in one workbook.
 *
 * @param sheetsSkipped other sheets with data, which the user did not rule out by name
 * @param headerRow counted from 1
 * @param columns each field's column, from 0
 */
record Table(
    String sheet, int sheetsSkipped, int headerRow, List<String> fields, List<Integer> columns) {
  /**
   * Finds the sheet, its header and the fields.
   *
   * @param names the fields to read, or null to take them from the header
   */
  static Table find(Workbook workbook, Settings settings, @Nullable List<String> names)
      throws IOException {
    SheetChoice chosen = SheetChoice.of(workbook, settings);
    String sheet = chosen.sheet();
    Integer line = settings.headerLine();
    List<SheetRow> top = workbook.top(sheet, line == null ? 1 : line, Headings.MOST_TITLE_ROWS + 2);
    if (top.isEmpty()) {
      throw new Failure(
          "%s: the sheet %s is empty%s"
              .formatted(
                  workbook.name(),
                  Failure.quote(sheet),
                  line == null ? "; it needs at least a header" : " from its `header-line` on"));
    }
    List<String> picked = settings.fields() == null ? null : names;
    HeaderChoice choice = new HeaderChoice(top);
    int index = line != null ? 0 : picked == null ? choice.byShape() : choice.byNames(picked);
    SheetRow header = top.get(index);
    String place = workbook.name() + ":" + header.number();
    UnaryOperator<String> advice = field -> advice(field, header);
    if (picked != null) {
      int[] columns = new Headings(place, header.texts()).columns(picked, advice);
      return new Table(sheet, chosen.skipped(), header.number(), picked, shifted(columns, 0));
    }
    int margin = top.stream().skip(index).mapToInt(SheetRow::start).min().orElseThrow();
    Headings headings =
        new Headings(place, header.texts().stream().skip(margin).map(String::strip).toList());
    List<String> fields = names == null ? headings.fieldNames() : names;
    return new Table(
        sheet,
        chosen.skipped(),
        header.number(),
        fields,
        shifted(headings.columnsOfAll(fields, advice), margin));
  }

  private static List<Integer> shifted(int[] columns, int margin) {
    return Arrays.stream(columns).mapToObj(column -> column + margin).toList();
  }

  private static String advice(String missing, SheetRow header) {
    List<String> names = header.texts().stream().filter(name -> !name.isBlank()).toList();
    return names.size() == 1
        ? "it has only " + Failure.quote(names.get(0)) + "; if that is a title, set `header-line`"
        : Refusal.suggest(missing, names);
  }
}
