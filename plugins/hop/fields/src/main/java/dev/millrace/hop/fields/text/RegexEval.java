package dev.millrace.hop.fields.text;

import static dev.millrace.hop.value.Sql.call;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.JavaRegex;
import dev.millrace.hop.value.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Tests whether a field matches a regular expression, and reads its groups into fields. */
@ExtensionOf(point = TransformTranslator.class, name = "regexeval")
public final class RegexEval implements TransformTranslator {
  private static final Map<String, String> FLAGS =
      Map.of(
          "caseinsensitive",
          "i",
          "comment",
          "x",
          "dotall",
          "s",
          "multiline",
          "m",
          "unicode",
          "u",
          "unix",
          "d");

  @Override
  public Recipe read(Options options, Traits traits) {
    options.off("canoneq");
    String flags =
        FLAGS.entrySet().stream()
            .filter(flag -> options.flag(flag.getKey()))
            .map(Map.Entry::getValue)
            .sorted()
            .collect(joining());
    String script = options.text("script");
    String source = options.text("matcher");
    String result = options.text("resultfieldname");
    boolean usesVariables = options.flag("usevar");
    boolean captures = options.flag("allowcapturegroups");
    boolean replaces = options.flag("replacefields");
    List<Piece> listed = options.all("fields/field").stream().map(Piece::read).toList();
    List<Piece> pieces = captures ? listed : List.of();
    return flow -> {
      Sheet sheet = new Sheet(flow.input());
      String regex =
          JavaRegex.checked(
              (flags.isEmpty() ? "" : "(?" + flags + ")")
                  + (usesVariables ? flow.variables().fixed(script) : script));
      if (captures && JavaRegex.groupsOf(regex) != pieces.size()) {
        throw new Refusal(
            "the regular expression has %s groups, but %s fields are listed for them"
                .formatted(JavaRegex.groupsOf(regex), pieces.size()));
      }
      sheet.preserve(sheet.slot(source));
      HopField subject = sheet.slot(source).value();
      String text = call("nullif", subject.asText(), "''");
      Function<String, Optional<Sheet.Slot>> existing =
          name -> replaces ? sheet.find(name) : Optional.empty();
      if (!result.isEmpty()) {
        HopField field = new HopField(flow.variables().fixed(result), HopType.BOOLEAN);
        put(
            sheet,
            existing.apply(field.name()),
            field,
            call("hop_matches", text, Sql.text(regex)) + " is true");
      }
      for (int i = 0; i < pieces.size(); i++) {
        Piece piece = pieces.get(i);
        if (!piece.field().name().isEmpty()) {
          Optional<Sheet.Slot> old = existing.apply(piece.field().name());
          String group = call("hop_group", text, Sql.text(regex), String.valueOf(i + 1));
          put(sheet, old, piece.field(), value(piece, group, subject, old.map(Sheet.Slot::value)));
        }
      }
      flow.codeErrors("REGEX001");
      flow.give(sheet.rows());
    };
  }

  /** A field that is replaced keeps its value where the group has none. */
  private static String value(Piece piece, String group, HopField subject, Optional<HopField> old) {
    if (old.isEmpty()) {
      return piece.ifNull().isEmpty()
          ? piece.from(group)
          : call("if", subject.isNull(), "null", piece.from(group));
    }
    HopField before = old.get().with(piece.field().format());
    return call(
        "if",
        subject.isNull(),
        before.to(piece.field().type()),
        piece.from(call("coalesce", group, before.asText())));
  }

  private static void put(
      Sheet sheet, Optional<Sheet.Slot> old, HopField field, String expression) {
    old.ifPresentOrElse(
        slot -> sheet.replace(slot, field.named(slot.field().name()), expression),
        () -> sheet.add(field, expression));
  }
}
