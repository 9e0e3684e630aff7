package dev.millrace.transforms.csvoutput;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Opener;
import dev.millrace.api.run.Sink;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.libraries.outputs.FileFormat;
import dev.millrace.libraries.outputs.Target;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;

/** Writes its rows as CSV. */
@TransformType("csv-output")
@Doc(
    "Writes a CSV file with a header, in quotes only where needed, and passes the rows on. A name that ends in `.gz` is gzipped.")
public final class CsvOutput implements Transform<CsvOutput.Settings> {
  public record Settings(
      @Inline Target target,
      @Default(",") @Doc("The character between values.") String separator,
      @Default("UTF-8")
          @Doc("The character encoding. A row with a character that it cannot hold is an error.")
          Charset encoding,
      @Default("false")
          @Doc("Whether to add the rows to a file that exists. Its header must be the same.")
          boolean append) {
    public Settings {
      separator = separator.equals("\\t") ? "\t" : separator;
      if (separator.codePointCount(0, separator.length()) != 1
          || "\"\r\n\ufeff".contains(separator)) {
        throw new Refusal(
            "separator",
            "the separator must be one character, and no quote or line end; a tab is \"\\t\"");
      }
      if (!encoding.canEncode() || !new Repertoire(encoding).holds("0\"\n" + separator)) {
        throw new Refusal("encoding", "CSV with this separator cannot be written in " + encoding);
      }
    }

    boolean gzipped() {
      return target.endsIn(".gz");
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) throws IOException {
    List<Field> fields = planning.input().fields();
    if (fields.isEmpty()) {
      throw new Refusal("the rows have no fields, so there is nothing to write; add a field first");
    }
    Header header = new Header(fields.stream().map(Field::name).toList(), settings.separator());
    if (!new Repertoire(settings.encoding()).holds(header.text())) {
      throw new Refusal(
          "encoding",
          settings.encoding()
              + " cannot hold the header "
              + Failure.quote(header.text())
              + "; rename the field, or choose another `encoding`");
    }
    if (settings.append() && settings.gzipped()) {
      throw new Refusal("append", "rows cannot be added to a gzipped file; write a plain one");
    }
    return settings.target().plan(planning, new Format(fields, header, settings));
  }

  private record Format(List<Field> fields, Header header, Settings settings)
      implements FileFormat<Chunk> {
    @Override
    public Sink.Encoder<Chunk> encoder(Rejections rejections) {
      return new BatchEncoder(fields, settings, rejections);
    }

    @Override
    public Opener<Sink.Writer<Chunk>> writer(OutputFile file) throws IOException {
      Start start = Start.of(file, header, settings);
      return context ->
          new ChunkWriter(
              context.create(file, settings.append()), settings.gzipped(), header, start);
    }
  }
}
