package dev.millrace.hop.xml.read;

import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.input.FileRows;
import dev.millrace.hop.input.FileSource;
import dev.millrace.hop.input.FoundFile;
import dev.millrace.hop.project.FileList;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.libraries.xml.XmlFile;
import dev.millrace.libraries.xml.XmlInText;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What Hop's XML readers add to the settings that say where their documents are. */
public record XmlSource(
    @Default("false") @Doc("Whether `field` holds XML, and not the name of a file.")
        boolean holdsXml,
    @Doc("That of the files, in place of the one that they declare.") @Nullable Charset encoding,
    @Default("false") @Doc("Pass over an empty file.") boolean skipEmpty,
    @Default("false") @Doc("Fail if `files` names none.") boolean needsFiles) {

  /** Opens a document. */
  interface Document {
    XmlFile open() throws IOException;
  }

  /** What a reader does with one, to which a row has led. */
  interface DocumentWork {
    void run(Document document, List<@Nullable Object> row) throws IOException;
  }

  /** Works through the documents. */
  void forEach(FileSource source, FileRows out, DocumentWork work) throws IOException {
    String field = source.field();
    if (field == null) {
      out.forEachFile(
          (found, reject) -> {
            if (needsFiles && found.files().isEmpty()) {
              throw new Failure("no file was found");
            }
            found.require();
          },
          (file, row, reject) -> read(file, row, work));
      return;
    }
    // Hop tells nothing about a file that a row names.
    out.set(FileDetail.SIZE, 0L);
    out.set(FileDetail.HIDDEN, false);
    out.forEachRow(
        (row, reject) -> {
          String text = out.textOf(row);
          if (holdsXml || text.isEmpty()) {
            work.run(() -> XmlInText.open("field " + Failure.quote(field), text), row);
          } else {
            read(out.search().named(out.variables().resolve(text)), row, work);
          }
        });
  }

  private void read(FoundFile file, List<@Nullable Object> row, DocumentWork work)
      throws IOException {
    if (!skipEmpty || !file.isEmpty()) {
      work.run(() -> new XmlFile(file.open(), encoding, false), row);
    }
  }

  /** Adds a reader of the documents in a field, or of the files that it names. */
  static Rows reading(
      Flow flow, String field, boolean holdsXml, String type, Map<String, Object> own) {
    Rows input = flow.input();
    HopField source = input.field(field);
    if (source.type().type() != Type.TEXT) {
      HopField text = new HopField(input.freeName("hop_text"), HopType.STRING);
      input = input.calculate(Map.of(text, source.asText()));
      source = text;
    }
    Map<String, Object> settings =
        with(
            "field", source.name(),
            "holds-xml", onlyIf(holdsXml),
            "variables", holdsXml ? null : FileList.variablesOf(flow.site()));
    settings.putAll(own);
    return input.then(type, settings);
  }

  /** Adds a reader of listed files. */
  static Rows reading(Flow flow, FileList files, String type, Map<String, Object> own) {
    Map<String, Object> settings = with("files", files.settings(flow.variables()));
    settings.putAll(own);
    return flow.source(type, settings);
  }
}
