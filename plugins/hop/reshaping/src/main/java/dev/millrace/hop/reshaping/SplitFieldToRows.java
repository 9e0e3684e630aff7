package dev.millrace.hop.reshaping;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.JavaRegex;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Gives a row for each piece of a field. */
@ExtensionOf(point = TransformTranslator.class, name = "splitfieldtorows3")
public final class SplitFieldToRows implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    String field = options.required("splitfield");
    String delimiter = options.text("delimiter");
    boolean isRegex = options.flag("delimiter_is_regex");
    String into = options.required("newfield");
    options.ignore("rownum_field");
    String numberField = options.flag("rownum") ? options.required("rownum_field") : "";
    boolean resets = options.flag("resetrownumber");
    return flow -> {
      Rows input = flow.input();
      Variables variables = flow.variables();
      HopField whole = input.field(variables.fixed(field));
      HopField piece = new HopField(input.freeName(into), HopType.STRING);
      List<String> names = new ArrayList<>(input.names());
      names.add(piece.name());
      HopField number =
          new HopField(
              Rows.freeName(variables.fixed(numberField), names),
              HopType.INTEGER,
              Format.preset(HopType.INTEGER).withSize(10, 0));
      String numbered = resets && !numberField.isEmpty() ? number.name() : null;
      String separator = variables.fixed(delimiter);
      Rows pieces;
      if (isRegex || separator.isEmpty()) {
        pieces =
            input
                .calculate(
                    Map.of(
                        piece,
                        Sql.call("hop_split", whole.sql(), Sql.text(JavaRegex.checked(separator)))))
                .then(
                    "split",
                    with(
                        "field",
                        piece.name(),
                        "separator",
                        SplitFunction.MARK,
                        "number",
                        numbered));
      } else {
        pieces =
            input.then(
                "split",
                with(
                    "field",
                    whole.name(),
                    "separator",
                    separator,
                    "into",
                    piece.name(),
                    "number",
                    numbered));
      }
      flow.give(
          numberField.isEmpty()
              ? pieces
              : resets
                  ? pieces.calculate(Map.of(number, Sql.call("coalesce", number.sql(), "1")))
                  : pieces
                      .then("sequence", with("field", number.name()))
                      .describe(List.of(number)));
    };
  }
}
