package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Settings;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Compares the number or the size of some files. */
@ExtensionOf(point = ActionTranslator.class, name = "eval_files_metrics")
public final class FilesMetrics implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    Variables variables = site.variables();
    String measure =
        options.choice("evaluation_type", Map.of("", "size", "size", "size", "count", "count"));
    long unit =
        options.choice(
            "scale",
            Map.of(
                "", 1L, "bytes", 1L, "kbytes", 1L << 10, "mbytes", 1L << 20, "gbytes", 1L << 30));
    String parameter = ActionTranslator.ownParameter("MEASURE", options);
    Map<String, Object> with = Settings.with("measure", measure, "parameter", parameter);
    if (options.choice(
        "source_files", Map.of("", false, "files", false, "filenamesresult", true))) {
      String names = options.text("result_filenames_wildcard");
      with.put("list", ResultFiles.list(variables));
      if (!names.isEmpty()) {
        with.put("keep", FileSteps.pick(variables, names, "", false));
      }
    } else if (options.all("fields/field").isEmpty()) {
      throw new Refusal("it lists no files");
    } else {
      with.put(
          "add",
          options.all("fields/field").stream()
              .map(
                  field ->
                      AddResultFilenames.source(
                          site,
                          variables.path(field.required("source_filefolder")),
                          field.text("wildcard"),
                          field.flag("include_subFolders")))
              .toList());
    }
    String scale = measure.equals("size") && unit > 1 ? " * " + unit : "";
    UnaryOperator<String> amount =
        key -> "cast(trim(" + variables.expression(options.required(key)) + ") as number)" + scale;
    String test =
        options.choice(
            "successnumbercondition",
            Map.of(
                "",
                ">",
                "equal",
                "=",
                "different",
                "<>",
                "smaller",
                "<",
                "smallequal",
                "<=",
                "greater",
                ">",
                "greaterequal",
                ">=",
                "between",
                "between"));
    String other =
        test.equals("between")
            ? amount.apply("minvalue") + " and " + amount.apply("maxvalue")
            : amount.apply("comparevalue");
    // Each of these counts only for some sources and conditions.
    options.ignore(
        "fields",
        "result_filenames_wildcard",
        "Result_field_file",
        "Result_field_wildcard",
        "Result_field_includesubfolders",
        "comparevalue",
        "minvalue",
        "maxvalue");
    return List.of(
        new NativeAction("hop-file-list", with),
        new NativeAction(
            "if",
            Settings.with(
                "condition", "cast(:%s as number) %s %s".formatted(parameter, test, other))));
  }
}
