package dev.millrace.transforms.jsoninput;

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
import dev.millrace.libraries.formats.FileText;
import dev.millrace.libraries.formats.PointCheck;
import dev.millrace.libraries.formats.Replayed;
import dev.millrace.libraries.formats.RowOrigin;
import dev.millrace.libraries.formats.ValueSettings;
import dev.millrace.libraries.json.JsonField;
import dev.millrace.libraries.json.JsonFields;
import dev.millrace.libraries.json.JsonInference;
import dev.millrace.libraries.json.JsonPath;
import dev.millrace.libraries.json.JsonRows;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A source of the rows in JSON files. */
@TransformType("json-input")
@Doc(
    "Reads JSON files, plain or compressed: an array of objects, JSON Lines, or objects one after another.")
@Ports(source = true)
public final class JsonInput implements Transform<JsonInput.Settings> {
  public record Settings(
      @Doc(
              "A file, a glob whose files are read in name order, an `http(s)` address, or `-` for standard input.")
          Location file,
      @Doc(
              "The path of the array that holds the rows, such as `data.items`, if it is inside an object.")
          @Nullable String rows,
      @Doc(
              "The fields to read, each with its type. Without it, every key is read, nested objects"
                  + " give dotted names, and types are [guessed](values.md#guessed-types).")
          @Nullable Map<String, JsonField> fields,
      @Doc(
              "Whether each line is one row, as in JSON Lines. Without it, the start of each file decides.")
          @Nullable Boolean lines,
      @Doc(FileText.ENCODING_DOC) @Nullable Charset encoding,
      @Inline ValueSettings values,
      @Default("{}") @Doc(RowOrigin.DOC) RowOrigin origin,
      @Doc(IncrementalFiles.DOC) @Nullable IncrementalFiles incremental,
      @Inline Http http) {
    public Settings {
      if (fields != null && fields.isEmpty()) {
        throw new Refusal("fields", "fields is empty; leave it out to read every key");
      }
      if (rows != null && !JsonPath.parse(rows).steps().isEmpty() && Boolean.TRUE.equals(lines)) {
        throw new Refusal("lines", "with `rows`, a line is not one row; leave `lines` out");
      }
    }

    JsonRows open(InputFile input) throws IOException {
      return new JsonRows(
          input, rows == null ? JsonPath.ROOT : JsonPath.parse(rows), lines, encoding);
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) throws IOException {
    LineageNotes notes = LineageNotes.of(planning);
    settings.origin().note(notes);
    if (settings.fields() != null) {
      for (Map.Entry<String, JsonField> field : settings.fields().entrySet()) {
        String path = field.getValue().path();
        if (path != null) {
          notes.readsAs(field.getKey(), path);
        }
      }
    }
    JsonFields fields = null;
    List<Field> declared = List.of();
    if (settings.fields() != null) {
      fields = JsonFields.of(settings.fields(), settings.values());
      declared = fields.fields();
      planning.expect(settings.origin().after(declared));
    }
    InputFiles found = planning.reads(settings.file(), settings.http(), settings.incremental());
    List<InputFile> files = found.files().stream().map(InputFile::stored).toList();
    try {
      if (fields == null) {
        ProfileFeed feed = ProfileFeed.of(planning, found);
        files = feed == null ? Replayed.all(files) : files;
        fields = guess(files, found, settings, feed);
        files = feed == null ? files : List.of();
      } else if (planning.settledFields().isEmpty()) {
        checkStarts(files, settings);
      }
    } catch (Failure failure) {
      throw new Refusal("file", requireNonNull(failure.getMessage()));
    }
    settings.origin().after(fields.fields()).forEach(planning.output()::add);
    PointCheck points = new PointCheck(declared, settings.values().style());
    return Plan.inSplits(new JsonSplits(files, settings, fields, points)).computing();
  }

  private static JsonFields guess(
      List<InputFile> files, InputFiles found, Settings settings, @Nullable ProfileFeed feed)
      throws IOException {
    JsonInference inference = new JsonInference(settings.values(), feed);
    for (InputFile file : files) {
      try (JsonRows rows = settings.open(file)) {
        inference.addAll(rows);
      }
    }
    String first = files.isEmpty() ? settings.file().name() : files.get(0).name();
    return inference.fields(first, found.earlierFields(), found::guessed);
  }

  /** Finds the first row of every file that can be opened twice. */
  private static void checkStarts(List<InputFile> files, Settings settings) throws IOException {
    for (InputFile file : files) {
      if (file.size().isPresent()) {
        try (JsonRows rows = settings.open(file)) {
          rows.next(1);
        }
      }
    }
  }
}
