package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.FileScheme;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a row for each of the result's file names. */
@ExtensionOf(point = TransformTranslator.class, name = "filesfromresult")
public final class FilesFromResult implements TransformTranslator {
  private static final List<String> FIELDS =
      List.of("type", "filename", "path", "parentorigin", "origin", "comment");

  @Override
  public Recipe read(Options options, Traits traits) {
    return flow -> {
      Map<HopField, String> fields = new LinkedHashMap<>();
      FIELDS.forEach(
          name ->
              fields.put(
                  new HopField(name, HopType.STRING),
                  Sql.call("hop_result_part", "line", Sql.text(name))));
      fields.put(new HopField("timestamp", HopType.DATE), "now() at time zone 'UTC'");
      String list =
          Sql.call("hop_result_lines", flow.variables().expression(ResultFiles.REFERENCE));
      flow.give(
          flow.source("generate", Settings.with("rows", 1, "fields", Map.of("line", "")))
              .calculate(Map.of(new HopField("line", HopType.STRING), list))
              .then("split", Settings.with("field", "line", "separator", "\n"))
              .then("filter", Settings.with("where", "line <> ''"))
              .calculate(fields)
              .drop(List.of("line")));
    };
  }

  /** Returns a list with one line for each file. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_result_lines")
  public static final class ResultLines extends HopFunction {
    public ResultLines() {
      super("text -> text", given -> String.join("\n", ResultFiles.lines(given.text(0)).values()));
    }
  }

  /** Returns one of the fields for a line. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_result_part")
  public static final class ResultPart extends HopFunction {
    public ResultPart() {
      super("text, text -> text", given -> part(given.text(0), given.text(1)));
    }

    private static @Nullable String part(String line, String field) {
      String file = ResultFiles.part(line, 0);
      String value =
          switch (field) {
            case "type" -> line.contains("\t") ? ResultFiles.part(line, 1) : "General";
            case "filename" -> file.substring(file.lastIndexOf('/') + 1);
            case "path" -> FileScheme.toUri(file);
            case "parentorigin" -> ResultFiles.part(line, 2);
            case "origin" -> ResultFiles.part(line, 3);
            default -> "";
          };
      return value.isEmpty() ? null : value;
    }
  }
}
