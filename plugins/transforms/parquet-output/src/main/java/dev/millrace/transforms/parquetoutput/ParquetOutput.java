package dev.millrace.transforms.parquetoutput;

import dev.millrace.api.FileOutput;
import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.file.OutputNames;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Opener;
import dev.millrace.api.run.Sink;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.libraries.outputs.FileFormat;
import dev.millrace.libraries.outputs.Target;
import dev.millrace.libraries.parquet.Compression;
import dev.millrace.libraries.parquet.Resolution;
import dev.millrace.libraries.parquet.writing.DecimalSize;
import dev.millrace.libraries.parquet.writing.PhysicalColumn;
import dev.millrace.libraries.parquet.writing.RowGroupWriter;
import dev.millrace.libraries.parquet.writing.StoredRows;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes its rows as Parquet. */
@TransformType("parquet-output")
@Doc(
    "Writes a Parquet file, and passes the rows on. A value that its column cannot hold exactly is an error, but a quotient with no declared scale is rounded to 18 places if that leaves it 9 significant digits.")
public final class ParquetOutput implements FileOutput<ParquetOutput.Settings> {
  public record Settings(
      @Inline Target target,
      @Default("snappy")
          @Doc(
              "How pages are compressed. `zstd` gives smaller files, which some old readers cannot open.")
          Compression compression,
      @Default("{}")
          @Doc(
              "The precision and scale of `decimal` fields, by name. A field that is not listed has those of its source, if that declares any, and otherwise 38 and 18.")
          Map<String, DecimalSize> decimals,
      @Doc(
              "What timestamps and instants are counted in. Without it, microseconds, unless a field's source declares nanoseconds.")
          @Nullable Resolution timeUnit,
      @Doc("The fields to write, in order. Without it, all are written.")
          @Nullable List<String> fields,
      @Default("true")
          @Doc("Whether to write the file if no row comes. If not, one that exists stays as it is.")
          boolean writeEmpty) {
    public Settings {
      if (fields != null && (fields.isEmpty() || Set.copyOf(fields).size() < fields.size())) {
        throw new Refusal(
            "fields", "name each field once, or leave `fields` out to write them all");
      }
      if (!writeEmpty && target.parts()) {
        throw new Refusal(
            "write-empty", "with `parts`, an old part must not stay; remove `write-empty`");
      }
    }
  }

  @Override
  public OutputNames outputNames(Settings settings) {
    return settings.target().names();
  }

  @Override
  public Plan plan(Settings settings, Planning planning) throws IOException {
    Input input = planning.input();
    if (input.fields().isEmpty()) {
      throw new Refusal(
          "a Parquet file needs a column, and the rows have no fields; add a field first");
    }
    for (String name : settings.decimals().keySet()) {
      if (input.fields().get(input.indexOf(name)).hasNoValues()) {
        input.widen(name, Type.DECIMAL);
      }
      Type type = input.fields().get(input.indexOf(name)).type();
      if (type != Type.DECIMAL) {
        throw new Refusal(
            name,
            "field \"%s\" is of type %s; `decimals` is for fields of type decimal"
                .formatted(name, type));
      }
    }
    List<Integer> picked =
        settings.fields() == null
            ? IntStream.range(0, input.fields().size()).boxed().toList()
            : settings.fields().stream().map(input::indexOf).toList();
    if (settings.fields() != null) {
      settings.fields().forEach(name -> LineageNotes.of(planning).fills(name, name));
    }
    List<PhysicalColumn> columns =
        picked.stream()
            .map(input.fields()::get)
            .map(
                field ->
                    PhysicalColumn.of(
                        field, settings.decimals().get(field.name()), settings.timeUnit()))
            .toList();
    return settings.target().plan(planning, new Format(picked, columns, settings)).computing();
  }

  private record Format(List<Integer> picked, List<PhysicalColumn> columns, Settings settings)
      implements FileFormat<StoredRows> {
    @Override
    public Sink.Encoder<StoredRows> encoder(Rejections rejections) {
      return new RowEncoder(picked, columns, rejections);
    }

    @Override
    public Opener<Sink.Writer<StoredRows>> writer(OutputFile file) {
      Opener<RowGroupWriter> opener =
          context ->
              new RowGroupWriter(
                  context::spillFile,
                  context::checkCancelled,
                  context.create(file.stored().withEnding("parquet"), false),
                  columns,
                  settings.compression());
      return context ->
          settings.writeEmpty() ? opener.open(context) : new LateWriter(opener, context);
    }
  }

  /** Starts its file at the first row. */
  private static final class LateWriter implements Sink.Writer<StoredRows>, AutoCloseable {
    private final Opener<RowGroupWriter> opener;
    private final Context context;
    private @Nullable RowGroupWriter writer;

    LateWriter(Opener<RowGroupWriter> opener, Context context) {
      this.opener = opener;
      this.context = context;
    }

    @Override
    public void write(StoredRows rows) throws Exception {
      if (rows.sizes().length > 0) {
        writer = writer == null ? opener.open(context) : writer;
        writer.write(rows);
      }
    }

    @Override
    public void finish() throws Exception {
      if (writer != null) {
        writer.finish();
      }
    }

    @Override
    public void close() throws IOException {
      if (writer != null) {
        writer.close();
      }
    }
  }
}
