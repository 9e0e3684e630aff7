package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.FileScheme;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.util.Map;

/** Adds the files that a field names to the result, and passes the rows on. */
@ExtensionOf(point = TransformTranslator.class, name = "filestoresult")
public final class FilesToResult implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.copiesAreOne();
    traits.sets(ResultFiles.NAME, "ROOT_WORKFLOW");
    String field = options.required("filename_field");
    String type =
        options.choice(
            "file_type",
            Map.of(
                "",
                "General",
                "GENERAL",
                "General",
                "LOG",
                "Log",
                "ERRORLINE",
                "Error line",
                "ERROR",
                "Error",
                "WARNING",
                "Warning"));
    return flow -> {
      if (flow.getsRows()) {
        Variables variables = flow.variables();
        String line =
            Sql.call(
                "hop_result_line",
                flow.input().field(field).asText(),
                Sql.text(type),
                variables.expression("${Internal.Pipeline.Name}"),
                Sql.text(flow.name()));
        String all =
            Sql.call(
                "concat", variables.expression(ResultFiles.REFERENCE), Sql.text("\n"), "added");
        flow.input()
            .then(
                "group",
                Settings.with(
                    "aggregates", Map.of("added", Sql.call("string_agg", line, Sql.text("\n")))))
            .calculate(
                Map.of(new HopField("files", HopType.STRING), Sql.call("hop_result_lines", all)))
            .then(
                "set",
                Settings.with(
                    "parameters",
                    Map.of(ResultFiles.NAME, "files"),
                    "paths",
                    true,
                    "reach",
                    "root"));
      }
      flow.give(flow.input());
    };
  }

  /** Returns the line for a file's name, its type, and the pipeline and transform that add it. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_result_line")
  public static final class ResultLine extends HopFunction {
    public ResultLine() {
      super(
          "text, text, text, text -> text",
          given ->
              given.text(0).isBlank()
                  ? null
                  : ResultFiles.line(
                      FileScheme.address(given.text(0)),
                      given.text(1),
                      given.text(2),
                      given.text(3)));
    }
  }
}
