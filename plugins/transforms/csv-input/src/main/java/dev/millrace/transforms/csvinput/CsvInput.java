package dev.millrace.transforms.csvinput;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A source of the rows in CSV files. */
@TransformType("csv-input")
@Doc("Reads CSV files, plain or gzipped.")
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
      @Default("true")
          @Doc(
              "Whether the file has a header. If not, `fields` names its columns in order, and nothing is guessed: the separator is a comma unless it is set.")
          boolean header,
      @Default("0")
          @Doc(
              "Without a header, how many rows to pass over at the start of each file. Empty lines do not count.")
          int skipRows,
      @Default("false")
          @Doc(
              "Without a header, whether a row may have fewer values than `fields`, the rest being null, or more, which are dropped.")
          boolean ragged,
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
      if (header && (skipRows != 0 || ragged)) {
        throw new Refusal(
            ragged ? "ragged" : "skip-rows",
            "`skip-rows` and `ragged` are for columns that go by position; add `header: false`");
      }
      if (!header && (fields == null || headerLine != null)) {
        throw new Refusal(
            "header",
            "without a header, name the columns in `fields`, and leave `header-line` out");
      }
      if (skipRows < 0) {
        throw new Refusal("skip-rows", "skip-rows cannot be negative");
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
      Optional<List<Field>> settled = planning.settledFields();
      Survey survey =
          settled.isPresent()
              ? Survey.settled(settled.get(), settings)
              : Survey.of(files, settings, numbers);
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
