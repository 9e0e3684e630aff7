package dev.millrace.transforms.csvoutput;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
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
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes its rows as CSV. */
@TransformType("csv-output")
@Doc(
    "Writes a CSV file with a header, in quotes only where needed, and passes the rows on. A name that ends in `.gz` is gzipped.")
public final class CsvOutput implements Transform<CsvOutput.Settings> {
  private static final String APPENDS_GZIP =
      "rows cannot be added to a gzipped file; write a plain one";

  public record Settings(
      @Inline Target target,
      @Default(",") @Doc("The character between values.") String separator,
      @Default("UTF-8")
          @Doc("The character encoding. A row with a character that it cannot hold is an error.")
          Charset encoding,
      @Default("false")
          @Doc("Whether to add the rows to a file that exists. Its header must be the same.")
          boolean append,
      @Doc("The columns to write. Without it, every field is one. The rows pass on unchanged.")
          @Nullable List<Item> fields,
      @Default("true") @Doc("Whether the file starts with the names of its columns.")
          boolean header,
      @Doc("Text to write after the last row, as it is. No line end is added to it.")
          @Nullable String footer,
      @Default("lf") @Doc("What ends each row.") LineEnd lineEnd,
      @Default("\"") @Doc("The character around a value. Inside one, it is written twice.")
          String quote,
      @Default("needed")
          @Doc(
              "Which values are in quotes: those that would not read back otherwise (`needed`),"
                  + " those and all `text`, only those that hold the separator or the quote"
                  + " (`minimal`), or none (`never`). The last two may not read back.")
          Quoting quoting,
      @Default("true")
          @Doc("Whether to write the file if no row comes. If not, one that exists stays as it is.")
          boolean writeEmpty) {

    public Settings {
      separator = separator.equals("\\t") ? "\t" : separator;
      if (!quote.matches("[\\p{Punct}&&[^-+.:]]")) {
        throw new Refusal("quote", "the quote must be one mark that no number holds, such as '");
      }
      if (separator.codePointCount(0, separator.length()) != 1
          || (quote + "\r\n\ufeff").contains(separator)) {
        throw new Refusal(
            "separator",
            "the separator must be one character, and no quote or line end; a tab is \"\\t\"");
      }
      if (!encoding.canEncode() || !new Repertoire(encoding).holds("0\n" + quote + separator)) {
        throw new Refusal("encoding", "CSV with this separator cannot be written in " + encoding);
      }
      if (footer != null && !new Repertoire(encoding).holds(footer)) {
        throw new Refusal(
            "footer", encoding + " cannot hold the footer; choose another `encoding`");
      }
      if (fields != null && fields.isEmpty()) {
        throw new Refusal("fields", "fields is empty; leave it out to write every field");
      }
    }

    boolean gzips(OutputFile file) {
      return target.pathBy() == null
          ? target.endsIn(".gz")
          : file.name().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** Returns whether a last row of nulls goes without its line feed, so that it reads back. */
    boolean marksNullRow() {
      return header && quoting == Quoting.NEEDED && lineEnd == LineEnd.LF;
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) throws IOException {
    List<FileColumn> columns = FileColumn.of(settings, planning.input());
    if (columns.isEmpty()) {
      throw new Refusal("the rows have no fields, so there is nothing to write; add a field first");
    }
    Header header = new Header(columns, settings);
    if (settings.header() && !new Repertoire(settings.encoding()).holds(header.text())) {
      throw new Refusal(
          "encoding",
          settings.encoding()
              + " cannot hold the header "
              + Failure.quote(header.text())
              + "; rename the field, or choose another `encoding`");
    }
    if (settings.append() && settings.target().endsIn(".gz")) {
      throw new Refusal("append", APPENDS_GZIP);
    }
    return settings.target().plan(planning, new Format(header, settings));
  }

  private record Format(Header header, Settings settings) implements FileFormat<Chunk> {
    @Override
    public Sink.Encoder<Chunk> encoder(Rejections rejections) {
      return new BatchEncoder(header.columns(), settings, rejections);
    }

    @Override
    public Opener<Sink.Writer<Chunk>> writer(OutputFile file) throws IOException {
      if (settings.append() && settings.gzips(file)) {
        throw new Refusal("append", APPENDS_GZIP);
      }
      Start start = Start.of(file, header, settings);
      return context -> new ChunkWriter(context, file, header, start);
    }
  }
}
