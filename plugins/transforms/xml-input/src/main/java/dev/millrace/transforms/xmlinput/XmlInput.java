package dev.millrace.transforms.xmlinput;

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
import dev.millrace.libraries.formats.PointCheck;
import dev.millrace.libraries.formats.Replayed;
import dev.millrace.libraries.formats.RowOrigin;
import dev.millrace.libraries.formats.ValueSettings;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A source of the rows in XML files. */
@TransformType("xml-input")
@Doc("Reads [XML files](xml.md) of any size, with a row for each element at a path.")
@Ports(source = true)
public final class XmlInput implements Transform<XmlInput.Settings> {
  public record Settings(
      @Doc(
              "A file, a glob whose files are read in name order, an address, or `-` for standard input.")
          Location file,
      @Doc(
              "The path of the elements that are rows, such as `/orders/order` or `//order`. Without it, the files are read once more, to find the one element that repeats.")
          @Nullable String rows,
      @Default("false") @Doc("Whether a file may hold other elements and no rows.")
          boolean rowsOptional,
      @Doc(
              "The fields to read, each with its type. Without it, every element and attribute of the rows is read, under its path, and types are [guessed](values.md#guessed-types).")
          @Nullable Map<String, XmlField> fields,
      @Default("{}")
          @Doc(
              "Prefixes to use in paths, each with its namespace, or with `\"\"` for none. They are needed only to tell elements of one name apart.")
          Map<String, String> namespaces,
      @Doc(
              "The character encoding, such as `windows-1252`, in place of the one that the file declares. A byte-order mark comes before both.")
          @Nullable Charset encoding,
      @Inline ValueSettings values,
      @Default("{}") @Doc(RowOrigin.DOC) RowOrigin origin,
      @Doc(IncrementalFiles.DOC) @Nullable IncrementalFiles incremental,
      @Inline Http http) {
    public Settings {
      if (fields != null && fields.isEmpty()) {
        throw new Refusal("fields", "fields is empty; leave it out to read every element");
      }
      if (namespaces.containsKey("")) {
        throw new Refusal("namespaces", "give each namespace a prefix, and use that in the paths");
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) throws IOException {
    LineageNotes notes = LineageNotes.of(planning);
    settings.origin().note(notes);
    if (settings.fields() != null) {
      for (Map.Entry<String, XmlField> field : settings.fields().entrySet()) {
        String path = field.getValue().path();
        if (path != null) {
          notes.readsAs(field.getKey(), path);
        }
      }
    }
    Map<String, XmlField> given = settings.fields();
    List<XmlColumn> columns = given == null ? List.of() : XmlColumn.declared(given, settings);
    List<Field> declared = XmlColumn.fields(columns);
    XmlPath rows =
        settings.rows() == null ? null : XmlPath.ofRows(settings.rows(), settings.namespaces());
    if (given != null) {
      planning.expect(settings.origin().after(declared));
    }

    InputFiles found = planning.reads(settings.file(), settings.http(), settings.incremental());
    List<InputFile> files = found.files().stream().map(InputFile::stored).toList();
    ProfileFeed feed = given == null ? ProfileFeed.of(planning, found) : null;
    if (rows == null || (given == null && feed == null)) {
      files = Replayed.all(files);
    }
    try {
      if (given == null) {
        XmlInference inference = XmlInference.of(files, rows, found.notes(), settings, feed);
        rows = inference.rows();
        columns = inference.columns(found);
      } else if (rows == null) {
        rows = RowSurvey.rows(files, found.notes(), settings);
      }
    } catch (Failure failure) {
      throw new Refusal("file", requireNonNull(failure.getMessage()));
    }
    settings.origin().after(XmlColumn.fields(columns)).forEach(planning.output()::add);
    PointCheck points = new PointCheck(declared, settings.values().style());
    List<InputFile> unread = feed == null ? files : List.of();
    return Plan.inSplits(new XmlSplits(unread, Selection.of(rows, columns, settings), points))
        .computing();
  }
}
