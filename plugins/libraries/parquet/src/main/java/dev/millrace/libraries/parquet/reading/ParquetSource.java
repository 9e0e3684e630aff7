package dev.millrace.libraries.parquet.reading;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.file.Http;
import dev.millrace.api.file.IncrementalFiles;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.InputFiles;
import dev.millrace.api.file.Location;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.RowOrigin;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which Parquet files a source reads, and how: the settings of {@code parquet-input}. */
public record ParquetSource(
    @Doc(
            "A file, a glob whose files are read in name order, an `http(s)` address, or `-` for standard input.")
        Location file,
    @Doc(
            "The columns to read, by name, each with the type to convert it to. A name that no column has is read from a folder such as `year=2024`. Without it, every column is read, in the type that the file gives it.")
        @Nullable Map<String, FieldType> fields,
    @Default("false")
        @Doc(
            "Without `fields`, whether each `key=value` folder in a file's path adds a field. A column of the same name must agree with the folder.")
        boolean partitions,
    @Default("false")
        @Doc(
            "Whether the files may have different columns and partition folders. One that a file lacks is null in its rows.")
        boolean unionByName,
    @Default("{}") @Doc(RowOrigin.DOC) RowOrigin origin,
    @Doc(
            "The calendar of dates before 1582 and instants before 1900, in files that do not record it. Spark 2 and older wrote `hybrid`.")
        @Nullable CalendarSystem calendar,
    @Doc(
            "The time zone of the writer of instants before 1900 in the hybrid calendar, in files that do not record it.")
        @Nullable ZoneId calendarZone,
    @Doc(IncrementalFiles.DOC) @Nullable IncrementalFiles incremental,
    @Inline Http http) {
  public ParquetSource {
    if (fields != null && fields.isEmpty()) {
      throw new Refusal("fields", "fields is empty; leave it out to read every column");
    }
  }

  /** Returns the plan of a source that gives their rows. */
  public Plan plan(Planning planning) throws IOException {
    origin.note(LineageNotes.of(planning));
    if (fields != null) {
      planning.expect(origin.after(FieldType.fields(fields)));
    }
    InputFiles found = planning.reads(file, http, incremental);
    List<InputFile> files = found.files().stream().map(InputFile::stored).toList();
    Footers footers = new Footers();
    try {
      Optional<List<Field>> settled = planning.settledFields();
      ParquetSurvey survey =
          settled.isPresent()
              ? ParquetSurvey.settled(origin.without(settled.get()), this)
              : ParquetSurvey.of(files, found, footers, this);
      origin.after(survey.fields()).forEach(planning.output()::add);
      Plan plan = Plan.inSplits(new RowGroups(files, footers, survey, this));
      Runtime jvm = Runtime.getRuntime();
      return survey.hasRoomForCopies(jvm.availableProcessors(), jvm.maxMemory())
          ? plan.computing()
          : plan;
    } catch (Failure failure) {
      throw new Refusal("file", requireNonNull(failure.getMessage()));
    }
  }
}
