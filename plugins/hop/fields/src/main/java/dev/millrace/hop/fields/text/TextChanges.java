package dev.millrace.hop.fields.text;

import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.List;
import java.util.function.BiFunction;

/** Changes to fields of text, each of which replaces its field or gives a new one. */
final class TextChanges {
  /** The length that Hop gives a new field. */
  private static final Format NEW = Format.NONE.withSize(100, -1);

  /**
   * One change.
   *
   * @param target empty to replace the source
   * @param formula from the expression for the text to that for the result
   */
  record Change(String source, String target, BiFunction<String, Variables, String> formula) {
    static Change read(Options field, BiFunction<String, Variables, String> formula) {
      return new Change(field.text("in_stream_name"), field.text("out_stream_name"), formula);
    }
  }

  private TextChanges() {}

  /** Returns a recipe in which each change reads the input, not what an earlier one gave. */
  static TransformTranslator.Recipe sideBySide(List<Change> changes) {
    return flow -> {
      Sheet sheet = new Sheet(flow.input());
      sheet.preserveRepeated(changes.stream().map(Change::source).toList());
      for (Change change : changes) {
        Sheet.Slot source = sheet.text(change.source);
        String result =
            change.formula.apply(flow.input().field(change.source).sql(), flow.variables());
        if (change.target.isEmpty()) {
          sheet.replace(source, result);
        } else {
          sheet.add(
              new HopField(flow.variables().fixed(change.target), HopType.STRING, NEW), result);
        }
      }
      flow.give(sheet.rows());
    };
  }
}
