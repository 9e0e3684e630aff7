package dev.millrace.hop.xml.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Planning;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.hop.input.FileSearch;
import dev.millrace.hop.input.FoundFile;
import dev.millrace.hop.input.RowVariables;
import dev.millrace.libraries.xml.XmlFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Where each input row has its document. */
public record XmlSource(
    @Doc("The input's field to read.") String field,
    @Default("false") @Doc("Whether it holds the name of a file, and not XML.") boolean namesFile,
    @Doc("That of the files, in place of the one that they declare.") @Nullable Charset encoding,
    @Default("false") @Doc("Pass over an empty file.") boolean skipEmpty,
    @Doc("If file names may hold variables, their values besides the parameters.")
        @Nullable Map<String, String> variables) {

  /** Opens the XML that a field holds. */
  public static XmlFile inField(String field, String text) throws IOException {
    String subject = "field " + Failure.quote(field);
    if (text.isEmpty()) {
      throw new Failure(subject + " is empty");
    }
    return new XmlFile(new FieldContent(subject, text.getBytes(UTF_8)), UTF_8, false);
  }

  /** Opens the documents of a planned transform. */
  final class Documents {
    private final int column;
    private final FileSearch search;
    private final @Nullable RowVariables names;

    Documents(Planning planning) {
      planning.input().reader(field, String.class);
      column = planning.input().indexOf(field);
      search = new FileSearch(planning, FileSearch.Use.READ, List.of());
      names = variables == null ? null : RowVariables.of(variables, planning);
    }

    /** Returns that of a row, or null if it is passed over. */
    @Nullable XmlFile open(List<@Nullable Object> row) throws IOException {
      String text = Objects.toString(row.get(column), "");
      if (text.isEmpty() || !namesFile) {
        return inField(field, text);
      }
      FoundFile file = search.named(names == null ? text : names.resolve(text));
      return skipEmpty && file.isEmpty() ? null : new XmlFile(file.open(), encoding, false);
    }

    void stoppedEarly() {
      if (namesFile) {
        search.stoppedEarly();
      }
    }
  }

  private static final class FieldContent implements InputFile {
    private final String name;
    private final byte[] bytes;

    FieldContent(String name, byte[] bytes) {
      this.name = name;
      this.bytes = bytes;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public OptionalLong size() {
      return OptionalLong.of(bytes.length);
    }

    @Override
    public InputStream open() {
      return new ByteArrayInputStream(bytes);
    }

    @Override
    public SeekableByteChannel channel() throws IOException {
      throw new IOException("XML is read in order");
    }
  }
}
