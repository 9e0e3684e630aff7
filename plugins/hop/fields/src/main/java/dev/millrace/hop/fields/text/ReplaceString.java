package dev.millrace.hop.fields.text;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.JavaRegex;
import dev.millrace.hop.value.Sql;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Replaces text, or the matches of a regular expression. Each line sees what those before it did.
 */
@ExtensionOf(point = TransformTranslator.class, name = "replacestring")
public final class ReplaceString implements TransformTranslator {
  private record Search(
      String text, boolean isRegex, boolean wholeWord, boolean heedsCase, boolean unicode) {
    String regex(Variables variables) {
      String body = isRegex ? variables.fixed(text) : Pattern.quote(variables.fixed(text));
      return Sql.text(
          JavaRegex.checked(
              (heedsCase ? "" : "(?i)")
                  + (unicode ? "(?U)" : "")
                  + (wholeWord ? "\\b" + body + "\\b" : body)));
    }

    boolean isPlain(Variables variables) {
      return !isRegex && !wholeWord && heedsCase && !variables.fixed(text).isEmpty();
    }
  }

  private record Line(String source, String target, Search search, String by, String byField) {
    static Line read(Options field) {
      boolean empty = field.flag("set_empty_string");
      String by = field.text("replace_by_string");
      String byField = field.text("replace_field_by_string");
      return new Line(
          field.text("in_stream_name"),
          field.text("out_stream_name"),
          new Search(
              field.text("replace_string"),
              field.flag("use_regex"),
              field.flag("whole_word"),
              field.flag("case_sensitive"),
              field.flag("is_unicode")),
          empty ? "" : by,
          empty ? "" : byField);
    }

    String expression(Sheet sheet, Variables variables) {
      String text = sheet.text(source).value().sql();
      if (byField.isEmpty()) {
        // A dollar sign may name a group, and so may a variable's value.
        return search.isPlain(variables) && !by.contains("$") && !by.contains("%%")
            ? call("replace", text, Sql.text(variables.fixed(search.text)), Sql.text(by))
            : call("hop_replace", text, search.regex(variables), variables.expression(by));
      }
      HopField replacement = sheet.slot(byField).value();
      String regex = search.regex(variables);
      return "case when %s is not null then %s when not %s then %s end"
          .formatted(
              replacement.sql(),
              call("hop_replace", text, regex, replacement.asText()),
              call("hop_matches", text, regex),
              text);
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    List<Line> lines = options.all("fields/field").stream().map(Line::read).toList();
    return flow -> {
      Sheet sheet = new Sheet(flow.input());
      for (Line line : lines) {
        String result = line.expression(sheet, flow.variables());
        if (line.target.isEmpty()) {
          sheet.replace(sheet.slot(line.source), result);
        } else {
          sheet.add(new HopField(flow.variables().fixed(line.target), HopType.STRING), result);
        }
      }
      flow.codeErrors("ReplaceString001");
      flow.give(sheet.rows());
    };
  }
}
