package dev.millrace.hop.fields.text;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Sql;
import java.util.List;

/** Splits a field into several, by their places or by what each piece starts with. */
@ExtensionOf(point = TransformTranslator.class, name = "fieldsplitter")
public final class FieldSplitter implements TransformTranslator {
  private static final String UNWRAPS = "HOP_SPLIT_FIELDS_REMOVE_ENCLOSURE";

  private record Part(Piece piece, String id, boolean removesId) {}

  private record Marks(String delimiter, String enclosure, String escape, boolean unwraps) {
    String at(String text, int number) {
      return enclosure.isEmpty() && escape.isEmpty() && !delimiter.isEmpty()
          ? call("split_part", text, Sql.text(delimiter), String.valueOf(number))
          : pick("hop_piece", text, String.valueOf(number));
    }

    String labelled(String text, Part part) {
      String piece = pick("hop_labelled_piece", text, Sql.text(part.id));
      return part.removesId
          ? call("substring", piece, String.valueOf(part.id.codePoints().count() + 1))
          : piece;
    }

    private String pick(String function, String text, String which) {
      return call(
          function,
          text,
          which,
          Sql.text(delimiter),
          Sql.text(enclosure),
          Sql.text(escape),
          String.valueOf(unwraps));
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    String source = options.text("splitfield");
    String delimiter = options.text("delimiter");
    String enclosure = options.text("enclosure");
    String escape = options.text("escape_string");
    boolean keeps = options.flag("keep_split_field");
    List<Part> parts =
        options.all("fields/field").stream()
            .map(field -> new Part(Piece.read(field), field.text("id"), field.flag("idrem")))
            .toList();
    return flow -> {
      Sheet sheet = new Sheet(flow.input());
      Sheet.Slot whole = sheet.text(source);
      if (parts.isEmpty()) {
        throw new Refusal("it lists no fields to split into");
      }
      Variables variables = flow.variables();
      Marks marks =
          new Marks(
              variables.fixed(delimiter),
              variables.fixed(enclosure),
              variables.fixed(escape),
              variables.isSet(UNWRAPS)
                  && variables.fixed("${" + UNWRAPS + "}").matches("(?i)y|yes|true|1"));
      int place = keeps ? sheet.slots().size() : sheet.slots().indexOf(whole);
      if (!keeps) {
        sheet.remove(whole);
      }
      String text = whole.value().sql();
      for (int i = 0; i < parts.size(); i++) {
        Part part = parts.get(i);
        String piece =
            parts.get(0).id.isEmpty() ? marks.at(text, i + 1) : marks.labelled(text, part);
        sheet.insert(place + i, sheet.compute(part.piece.field(), part.piece.from(piece)));
      }
      flow.give(sheet.rows());
    };
  }
}
