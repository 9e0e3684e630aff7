package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.Http;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.RowOrigin;
import dev.millrace.libraries.formats.Style;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.parquet.format.RowGroup;

/** Some columns of one file, for a transform that comes to the file as it runs. */
public final class ParquetColumns {
  private static final RowOrigin NO_ORIGIN = new RowOrigin(null, null);

  private final InputFile file;
  private final DataFile data;
  private final List<FieldSource> picks = new ArrayList<>();
  private final List<Field> fields = new ArrayList<>();

  /** Reads the footer. A name matches in any case, and one that the file lacks gives nulls. */
  public ParquetColumns(InputFile file, List<String> names) throws IOException {
    this.file = file.stored();
    Location place = new Location(file.name(), Path.of(""), Location.Wildcards.LITERAL);
    data =
        DataFile.of(
            new Footers().of(this.file),
            new ParquetSource(
                place, null, false, false, NO_ORIGIN, null, null, null, Http.DEFAULT));
    for (String name : names) {
      SchemaNode column =
          data.columns().stream()
              .filter(each -> each.path().equalsIgnoreCase(name))
              .min(
                  (one, other) ->
                      Boolean.compare(other.path().equals(name), one.path().equals(name)))
              .orElse(null);
      Type stored = column == null ? null : ColumnPick.naturalType(data, column);
      Wanted wanted =
          new Wanted(name, Objects.requireNonNullElse(stored, Type.TEXT), Style.STANDARD);
      FieldSource pick =
          column == null || stored == null
              ? ConstantPick.nulls(wanted)
              : ColumnPick.of(data, column, wanted, false);
      picks.add(pick);
      fields.add(
          new Field(
              name, wanted.type(), Objects.requireNonNullElse(pick.hints(), Field.Hints.NONE)));
    }
  }

  /** Returns them in the types that the file gives them. */
  public List<Field> fields() {
    return fields;
  }

  /** Gives all the rows, and fails at a value that cannot be decoded. */
  public void read(Context context, Consumer<Batch> rows) throws IOException {
    Buffers buffers = new Buffers();
    long before = 0;
    for (RowGroup stated : data.footer().groups()) {
      try (FileBytes content = FileBytes.forGroup(file, stated, picks)) {
        OpenGroup group = new OpenGroup(file.name(), content, stated, buffers);
        GroupOutput output =
            new GroupOutput(
                file.name(),
                before,
                picks,
                NO_ORIGIN,
                rows,
                (name, line, text, cause) -> {
                  throw new Failure(name + ":" + line + ": " + cause);
                });
        new GroupReader(group, picks, List.of(), output, context)
            .read(new RowRange(0, group.rows()));
        before += group.rows();
      } finally {
        buffers.release();
      }
    }
  }
}
