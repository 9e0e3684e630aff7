package dev.millrace.hop.workflows.transforms;

import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import dev.millrace.hop.workflows.calls.Callees;
import dev.millrace.hop.workflows.calls.ResultFields;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The options that both executors have, as the settings of an {@link Executor}. */
final class Executing implements TransformTranslator.Recipe {
  private record Parameter(String name, String field, String value) {}

  private final String kind;
  private final String file;
  private final String fileField;
  private final String engine;
  private final String size;
  private final String groupField;
  private final String groupTime;
  private final boolean passesAll;
  private final List<Parameter> parameters = new ArrayList<>();
  private final String inputTarget;
  private final String rowsTarget;
  private final List<HopField> rowFields;
  private final RunFields runFields;

  Executing(String kind, Options options, Traits traits) {
    this.kind = kind;
    traits.readsCommitted(Store.FILES, Store.DATABASES);
    boolean inField = options.flag("filenameInField");
    fileField = inField ? options.required("filenameField") : "";
    file = inField ? "" : options.required("filename");
    if (!inField) {
      traits.calls(file);
    }
    options.ignore("filename", "filenameField", "result_files_file_name_field");
    options.only("wait_timeout", "0");
    options.only("result_files_target_transform");
    engine = options.text("run_configuration");
    size = options.text("group_size");
    groupField = options.text("group_field");
    groupTime = options.text("group_time");
    passesAll =
        options.flag("inherit_all_vars|parameters/inherit_all_vars") && kind.equals("pipeline");
    for (Options each : options.all("parameters/variablemapping|parameters/variable_mapping")) {
      parameters.add(new Parameter(each.text("variable"), each.text("field"), each.text("input")));
    }
    parameters.removeIf(parameter -> parameter.name().isEmpty());
    inputTarget = traits.sendsTo(options.text("executors_output_transform"));
    rowsTarget = traits.sendsTo(options.text("result_rows_target_transform"));
    rowFields =
        options.all("result_rows_field").stream()
            .map(HopField::read)
            .filter(field -> !field.name().isEmpty())
            .toList();
    runFields = new RunFields(options);
    traits.sendsTo(runFields.target);
  }

  @Override
  public void build(Flow flow) {
    Variables variables = flow.variables();
    Callees.checkEngine(kind, engine, variables);
    Rows input = flow.input();
    Map<String, Object> with =
        file.isEmpty()
            ? Settings.with(
                "file-field",
                input.field(fileField).name(),
                "variables",
                Callees.folders(flow.site(), "Pipeline.Filename.Directory"),
                "hide",
                passesAll ? null : true)
            : Settings.with("file", flow.site().callee(Callees.local(file, variables)));
    Map<HopField, String> extra = new LinkedHashMap<>();
    addParameters(with, extra, input, flow.site());
    addGroups(with, extra, input, variables);
    Map<String, Type> results = new LinkedHashMap<>();
    rowFields.forEach(field -> results.put(field.name(), field.type().type()));
    boolean givesRows =
        !rowsTarget.isEmpty() && !(results.isEmpty() && rowsTarget.equals(runFields.target));
    if (givesRows && !results.isEmpty()) {
      with.put("results", results);
    }
    boolean withRow = kind.equals("workflow") && !runFields.target.isEmpty();
    if (withRow) {
      with.put("runs-with-row", true);
    }
    // The file that it runs may not be there yet, or not be converted yet.
    Rows given = ResultFields.packed(input).calculate(extra);
    Rows executor = given.then("hop-executor", with).stating(given.nativeFields());
    if (!inputTarget.isEmpty()) {
      flow.give(inputTarget, ResultFields.unpacked(executor));
    }
    if (givesRows) {
      flow.give(
          rowsTarget,
          executor.output("results").stating(Executor.fields(results)).describe(rowFields));
    }
    List<Field> ofRuns = new ArrayList<>(withRow ? given.nativeFields() : List.of());
    ofRuns.addAll(Executor.RUN_FIELDS);
    Rows runs = executor.output("runs").stating(ofRuns);
    runFields.give(withRow ? ResultFields.unpacked(runs) : runs, flow);
  }

  private void addParameters(
      Map<String, Object> with, Map<HopField, String> extra, Rows input, Site site) {
    Variables variables = site.variables();
    Map<String, Object> values = new LinkedHashMap<>();
    Map<String, String> fields = new LinkedHashMap<>();
    if (!passesAll && !file.isEmpty()) {
      Callees.withoutDefault(variables.peekPath(file)).forEach(name -> values.put(name, ""));
    }
    for (Parameter parameter : parameters) {
      if (!parameter.field().isEmpty()
          && (kind.equals("workflow") || input.names().contains(parameter.field()))) {
        String text = input.field(variables.fixed(parameter.field())).asText();
        String name = ResultFields.EXTRA + parameter.name();
        // A pipeline gets the fixed value in place of a blank field.
        extra.put(
            new HopField(name, HopType.STRING),
            kind.equals("workflow")
                ? Sql.call("concat", text)
                : Sql.call(
                    "if",
                    "trim(" + text + ") <> ''",
                    text,
                    variables.expression(site.assigned(parameter.name(), parameter.value()))));
        values.remove(parameter.name());
        fields.put(parameter.name(), name);
      } else if (!parameter.field().isEmpty() || !parameter.value().isEmpty()) {
        values.put(
            parameter.name(), variables.live(site.assigned(parameter.name(), parameter.value())));
      } else if (kind.equals("pipeline")) {
        values.remove(parameter.name());
      }
    }
    with.putAll(
        Settings.with(
            "parameters",
            values.isEmpty() ? null : values,
            "fields",
            fields.isEmpty() ? null : fields));
  }

  private void addGroups(
      Map<String, Object> with, Map<HopField, String> extra, Rows input, Variables variables) {
    long rows = variables.fixedNumber(size, -1);
    if (rows != 1) {
      with.put("size", Math.max(0, rows));
    }
    if (rows < 0 && !groupField.isEmpty()) {
      HopField field = input.field(variables.fixed(groupField));
      extra.put(field.named(ResultFields.EXTRA + "group¦"), field.key());
      with.put("by", ResultFields.EXTRA + "group¦");
    } else if (rows < 0 && variables.fixedNumber(groupTime, 0) > 0) {
      throw new Unsupported("grouping rows by time", "group them by a size or a field");
    }
  }
}
