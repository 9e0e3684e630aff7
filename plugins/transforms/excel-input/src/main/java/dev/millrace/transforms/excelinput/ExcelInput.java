package dev.millrace.transforms.excelinput;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.file.Http;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.api.settings.Secret;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.NumberNotation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A source of the rows in a workbook's sheet. */
@TransformType("excel-input")
@Doc("Reads one sheet, which has a header, of workbooks: .xlsx, .xlsm, .xls or .ods.")
public final class ExcelInput implements Transform<ExcelInput.Settings> {
  public record Settings(
      @Doc(
              "A file, a glob whose files are read in name order, an `http(s)` address, or `-` for standard input.")
          Location file,
      @Doc(
              "The name of the sheet. Without it, the only sheet that holds data is read, or the only one that has any of the `fields`.")
          @Nullable String sheet,
      @Doc(
              "The columns to read, by their names in the header, each with its type. Without it, every column is read, and has a type other than `text` only if all its cells agree.")
          @Nullable Map<String, FieldType> fields,
      @Doc("The row that holds the header, from 1, for a sheet whose title is not recognised.")
          @Nullable Integer headerLine,
      @Doc(
              "In numbers stored as text, the character before the decimals: `.` or `,`. It is `.` unless that is the `thousands-separator`.")
          @Nullable String decimalSeparator,
      @Doc(
              "In numbers stored as text, the character that may group digits: `,`, `.`, `'` or a space.")
          @Nullable String thousandsSeparator,
      @Doc("The password of an encrypted .xlsx or .xls file.") @Nullable Secret password,
      @Inline Http http) {
    public Settings {
      if (fields != null && fields.isEmpty()) {
        throw new Refusal("fields", "fields is empty; leave it out to read every column");
      }
      if (headerLine != null && headerLine < 1) {
        throw new Refusal("header-line", "header-line counts from 1");
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) throws IOException {
    NumberNotation numbers =
        NumberNotation.of(settings.decimalSeparator(), settings.thousandsSeparator());
    Map<String, FieldType> given = settings.fields();
    if (given != null) {
      planning.expect(FieldType.fields(given));
    }
    List<InputFile> files = planning.reads(settings.file(), settings.http());
    try {
      Survey survey = Survey.of(files, settings);
      List<FieldParser> parsers = new ArrayList<>();
      survey
          .fields()
          .forEach(
              (name, type) -> {
                parsers.add(new FieldParser(name, type, numbers));
                planning.output().add(type.field(name));
              });
      return Plan.inSplits(new SheetSplits(files, settings, survey, parsers));
    } catch (Failure failure) {
      throw new Refusal("file", requireNonNull(failure.getMessage()));
    }
  }
}
