package dev.millrace.transforms.csvinput;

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
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.NumberNotation;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A source of the rows in CSV files. */
@TransformType("csv-input")
@Doc("Reads CSV files that have a header, plain or gzipped.")
public final class CsvInput implements Transform<CsvInput.Settings> {
  public record Settings(
      @Doc(
              "A file, a glob whose files are read in name order, an `http(s)` address, or `-` for standard input.")
          Location file,
      @Doc(
              "The columns to read, by their names in the header, each with its type. Without it,"
                  + " every column is read, and has a type other than `text` only if all its"
                  + " values print back unchanged.")
          @Nullable Map<String, FieldType> fields,
      @Default("UTF-8") @Doc("The character encoding, such as `windows-1252` or `UTF-16`.")
          Charset encoding,
      @Doc(
              "The character between values. Without it, a `sep=` line or the header decides"
                  + " between comma, semicolon, tab and `|`.")
          @Nullable String separator,
      @Doc("The line that holds the header, from 1, for a file whose title is not recognised.")
          @Nullable Integer headerLine,
      @Doc(
              "Whether to drop the spaces around text that is not in quotes. Without it, they are"
                  + " dropped if the header has a space after every separator.")
          @Nullable Boolean trim,
      @Doc(
              "The character before a number's decimals: `.` or `,`. It is `.` unless that is the"
                  + " `thousands-separator`.")
          @Nullable String decimalSeparator,
      @Doc("The character that may group a number's digits: `,`, `.`, `'` or a space.")
          @Nullable String thousandsSeparator,
      @Inline Http http) {
    public Settings {
      if (fields != null && fields.isEmpty()) {
        throw new Refusal("fields", "fields is empty; leave it out to read every column");
      }
      separator = "\\t".equals(separator) ? "\t" : separator;
      if (separator != null && !Dialect.canSeparate(separator)) {
        throw new Refusal(
            "separator",
            "the separator must be one character, and no quote or line end; a tab is \"\\t\"");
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
      planning.expect(
          given.entrySet().stream().map(each -> each.getValue().field(each.getKey())).toList());
    }
    List<InputFile> files = planning.reads(settings.file(), settings.http());
    try {
      Survey survey = Survey.of(files, settings, numbers);
      List<FieldParser> parsers = new ArrayList<>();
      survey
          .fields()
          .forEach(
              (name, type) -> {
                parsers.add(new FieldParser(name, type, numbers));
                planning.output().add(type.field(name));
              });
      return Plan.inSplits(new CsvSplits(files, settings, parsers, survey.opened()));
    } catch (Failure failure) {
      throw new Refusal("file", requireNonNull(failure.getMessage()));
    }
  }
}
