package dev.millrace.transforms.csvinput;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.file.Http;
import dev.millrace.api.file.IncrementalFiles;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.InputFiles;
import dev.millrace.api.file.Location;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.profile.ProfileFeed;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.FileText;
import dev.millrace.libraries.formats.GuessedColumns;
import dev.millrace.libraries.formats.PointCheck;
import dev.millrace.libraries.formats.Replayed;
import dev.millrace.libraries.formats.RowOrigin;
import dev.millrace.libraries.formats.TableSettings;
import dev.millrace.libraries.formats.ValueSettings;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A source of the rows in CSV files. */
@TransformType("csv-input")
@Doc("Reads CSV files, plain or compressed.")
@Ports(source = true)
public final class CsvInput implements Transform<CsvInput.Settings> {
  public record Settings(
      @Doc(
              "A file, a glob whose files are read in name order, an `http(s)` address, or `-` for standard input.")
          Location file,
      @Doc(
              "The columns to read, by their names in the header, each with its type. Without it,"
                  + " every column is read, and its type is [guessed](values.md#guessed-types).")
          @Nullable Map<String, FieldType> fields,
      @Doc(FileText.ENCODING_DOC) @Nullable Charset encoding,
      @Inline Syntax syntax,
      @Inline TableSettings table,
      @Default("false")
          @Doc(
              "Whether a row may have fewer values than there are columns, the rest being null, or more. With `fields` those are dropped, and without it they are further fields.")
          boolean ragged,
      @Inline ValueSettings values,
      @Default("{}") @Doc(RowOrigin.DOC) RowOrigin origin,
      @Doc(IncrementalFiles.DOC) @Nullable IncrementalFiles incremental,
      @Inline Http http) {

    public Settings {
      table.check(fields);
      List<Integer> widths = syntax.widths();
      if (!table.header() && widths != null && fields != null && widths.size() != fields.size()) {
        throw new Refusal(
            "widths", "without a header, `widths` needs one width for each of the `fields`");
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) throws IOException {
    LineageNotes notes = LineageNotes.of(planning);
    settings.origin().note(notes);
    if (!settings.table().header()) {
      notes.byPosition();
    }
    Map<String, FieldType> given = settings.fields();
    if (given != null) {
      planning.expect(settings.origin().after(FieldType.fields(given)));
    }
    InputFiles found = planning.reads(settings.file(), settings.http(), settings.incremental());
    List<InputFile> stored = found.files().stream().map(InputFile::stored).toList();
    try {
      ProfileFeed feed = given == null ? ProfileFeed.of(planning, found) : null;
      List<InputFile> files = given == null && feed == null ? Replayed.all(stored) : stored;
      Optional<List<Field>> settled = planning.settledFields();
      List<Field> fields;
      if (settled.isPresent()) {
        fields = settings.origin().without(settled.get());
      } else if (given != null) {
        fields = found.given(checked(given, files, found.earlierFields(), settings));
      } else {
        fields = found.guessed(CsvInference.fields(files, found.earlierFields(), settings, feed));
      }
      List<CsvFieldParser> parsers = new ArrayList<>();
      for (Field field : fields) {
        parsers.add(
            new CsvFieldParser(field.name(), FieldType.of(field, given), settings.values()));
      }
      settings.origin().after(fields).forEach(planning.output()::add);
      PointCheck points =
          new PointCheck(given == null ? List.of() : fields, settings.values().style());
      List<InputFile> unread = feed == null ? files : List.of();
      return Plan.inSplits(new CsvSplits(unread, settings, parsers, points)).computing();
    } catch (Failure failure) {
      throw new Refusal("file", requireNonNull(failure.getMessage()));
    }
  }

  /** Returns the fields, once it has checked the header of every file that can be opened twice. */
  private static List<Field> checked(
      Map<String, FieldType> given, List<InputFile> files, List<Field> earlier, Settings settings)
      throws IOException {
    List<String> names = List.copyOf(given.keySet());
    List<int[]> columns = new ArrayList<>();
    for (InputFile file : files) {
      if (file.size().isPresent()) {
        try (CsvFile csv = CsvFile.open(file, settings, names)) {
          columns.add(csv.layout().columns());
        }
      }
    }
    GuessedColumns.checkFound(names, columns, earlier);
    return FieldType.fields(given);
  }
}
