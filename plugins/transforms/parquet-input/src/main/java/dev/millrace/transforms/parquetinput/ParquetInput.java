package dev.millrace.transforms.parquetinput;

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
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.libraries.formats.FieldType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A source of the rows in Parquet files. */
@TransformType("parquet-input")
@Doc(
    "Reads Parquet files. Members of a struct get dotted names, and lists and maps become JSON text.")
public final class ParquetInput implements Transform<ParquetInput.Settings> {
  public record Settings(
      @Doc(
              "A file, a glob whose files are read in name order, an `http(s)` address, or `-` for standard input.")
          Location file,
      @Doc(
              "The columns to read, by name, each with the type to convert it to. Without it, every column is read, in the type that the file gives it.")
          @Nullable Map<String, FieldType> fields,
      @Inline Http http) {
    public Settings {
      if (fields != null && fields.isEmpty()) {
        throw new Refusal("fields", "fields is empty; leave it out to read every column");
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) throws IOException {
    Map<String, FieldType> given = settings.fields();
    if (given != null) {
      planning.expect(FieldType.fields(given));
    }
    List<InputFile> files = planning.reads(settings.file(), settings.http());
    try {
      Optional<List<Field>> settled = planning.settledFields();
      Survey survey =
          settled.isPresent() ? Survey.settled(settled.get(), given) : Survey.of(files, given);
      survey.fields().forEach(planning.output()::add);
      return Plan.inSplits(new RowGroups(files, survey));
    } catch (Failure failure) {
      throw new Refusal("file", requireNonNull(failure.getMessage()));
    }
  }
}
