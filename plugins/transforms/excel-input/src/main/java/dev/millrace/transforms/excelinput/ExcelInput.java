package dev.millrace.transforms.excelinput;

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
import dev.millrace.api.settings.Secret;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.PointCheck;
import dev.millrace.libraries.formats.RowOrigin;
import dev.millrace.libraries.formats.TableSettings;
import dev.millrace.libraries.formats.ValueSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A source of the rows in a workbook's sheet. */
@TransformType("excel-input")
@Doc("Reads one sheet of workbooks: .xlsx, .xlsm, .xls or .ods.")
@Ports(source = true)
public final class ExcelInput implements Transform<ExcelInput.Settings> {
  public record Settings(
      @Doc(
              "A file, a glob whose files are read in name order, an `http(s)` address, or `-` for standard input.")
          Location file,
      @Doc(
              "The name of the sheet. Without it, the only sheet that holds data is read, or the only one that has any of the `fields`.")
          @Nullable String sheet,
      @Doc(
              "The columns to read, by their names in the header, each with its type. Without it, every column is read, and its type is [guessed](values.md#guessed-types).")
          @Nullable Map<String, FieldType> fields,
      @Inline TableSettings table,
      @Inline ValueSettings values,
      @Default("{}") @Doc(RowOrigin.DOC) RowOrigin origin,
      @Doc("The password of an encrypted .xlsx or .xls file.") @Nullable Secret password,
      @Default("false")
          @Doc(
              "Reads the saved results of formulas even where the workbook marks them as not worked out. Otherwise their rows are errors.")
          boolean trustFormulas,
      @Doc(IncrementalFiles.DOC) @Nullable IncrementalFiles incremental,
      @Inline Http http) {

    public Settings {
      table.check(fields);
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
    List<InputFile> files = found.files().stream().map(InputFile::stored).toList();
    ProfileFeed feed = given == null ? ProfileFeed.of(planning, found) : null;
    try {
      WorkbookSurvey survey =
          given == null
              ? WorkbookSurvey.guessing(files, found, settings, planning::spillFile, feed)
              : WorkbookSurvey.checking(given, files, found, settings);
      List<CellParser> parsers = new ArrayList<>();
      for (Field field : survey.fields()) {
        parsers.add(new CellParser(field, FieldType.of(field, given), settings.values()));
      }
      settings.origin().after(survey.fields()).forEach(planning.output()::add);
      PointCheck points =
          new PointCheck(given == null ? List.of() : survey.fields(), settings.values().style());
      List<InputFile> unread = feed == null ? files : List.of();
      return Plan.inSplits(new SheetSplits(unread, settings, survey, parsers, points));
    } catch (Failure failure) {
      throw new Refusal("file", requireNonNull(failure.getMessage()));
    }
  }
}
