package dev.millrace.hop.documents.read;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.api.settings.Secret;
import dev.millrace.hop.input.FileSearch;
import dev.millrace.hop.input.FileSource;
import dev.millrace.hop.value.JavaRegex;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads sheets as Hop does. */
@TransformType("hop-excel-input")
@Doc(
    "For files from Apache Hop: reads columns by position from sheets of .xlsx, .xls and .ods files, with Hop's conversions.")
public final class HopExcelInput implements Transform<HopExcelInput.Settings> {
  /** What to do with a cell that cannot be converted. */
  public enum IfBad {
    FAIL,
    CLEAR,
    SKIP_ROW
  }

  /** Some sheets, and where their table starts. */
  public record Sheets(
      @Default("")
          @Doc(
              "The sheet's name, in any case; empty for all sheets. One that is missing gives no rows.")
          String name,
      @Default("false") @Doc("Whether the name is a regular expression.") boolean regex,
      @Default("0") @Doc("The first row, from 0.") int row,
      @Default("0") @Doc("The first column, from 0.") int column) {
    public Sheets {
      if (column < 0) {
        throw new Refusal("column", "the first column counts from 0");
      }
    }

    static final List<Sheets> ALL = List.of(new Sheets("", false, 0, 0));

    List<String> among(List<String> all) {
      return all.stream()
          .filter(
              each ->
                  regex
                      ? JavaRegex.matchesName(name, each)
                      : name.isEmpty() || name.equalsIgnoreCase(each))
          .toList();
    }
  }

  public record Settings(
      @Doc("The password of encrypted files, plain or as Hop saves it.") @Nullable Secret password,
      @Doc("The sheets, in order. Without it, all are read from their first cell.")
          @Nullable List<Sheets> sheets,
      @Default("true") @Doc("Pass over the first row.") boolean header,
      @Default("true") @Doc("Leave empty rows out.") boolean skipEmpty,
      @Default("false") @Doc("End a sheet at its first empty row.") boolean stopOnEmpty,
      @Doc("A field for each column.") Map<String, Values> fields,
      @Default("false") @Doc("Take a cell of another kind than its field for a bad one.")
          boolean strict,
      @Default("fail")
          @Doc(
              "What a bad cell does. Unless it fails, neither does a required file while there are others.")
          IfBad ifBad,
      @Inline FileSource source) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    return settings
        .source()
        .plan(
            planning,
            FileSearch.Use.READ,
            output -> {
              output.clear();
              Values.addTo(output, settings.fields());
            },
            (out, context) -> {
              SheetReader reader = new SheetReader(settings, out, context);
              out.forEachFile(
                  (found, reject) -> {
                    if (found.files().isEmpty() || settings.ifBad() == IfBad.FAIL) {
                      found.require();
                    }
                  },
                  (file, row, reject) -> reader.read(file));
            });
  }
}
