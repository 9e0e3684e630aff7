package dev.millrace.hop.parquet;

import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.with;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rows of the Parquet files that a field names. */
@ExtensionOf(point = TransformTranslator.class, name = "parquetfileinput")
public final class ParquetFileInput implements TransformTranslator {
  private record Pick(String column, HopField field) {
    static Pick read(Options field) {
      String source = field.required("source_field");
      return new Pick(
          source,
          new HopField(
              field.text("target_field", source),
              HopType.named(field.text("target_type")).orElse(HopType.STRING),
              Format.NONE
                  .withMask(field.text("target_format"))
                  .withSize(
                      field.integer("target_length", -1), field.integer("target_precision", -1))));
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    traits.readsCommitted(Store.FILES);
    String named = options.required("filename_field");
    String model = options.text("metadata_filename");
    boolean nulls = options.flag("nulls_when_empty");
    List<Pick> listed = options.all("fields/field").stream().map(Pick::read).toList();
    if (listed.isEmpty() && model.isEmpty()) {
      throw new Refusal("it has no fields; list them, or name a file to take them from");
    }
    return flow -> {
      Rows input = flow.input();
      List<String> taken = new ArrayList<>(input.names());
      List<HopField> added = new ArrayList<>();
      Map<String, Object> fields = new LinkedHashMap<>();
      for (Pick pick : listed.isEmpty() ? columnsOf(model, flow) : listed) {
        String name = Rows.freeName(pick.field().name(), taken);
        taken.add(name);
        added.add(pick.field().named(name));
        HopType type = pick.field().type();
        fields.put(
            name, name.equals(pick.column()) ? type : with("type", type, "column", pick.column()));
      }
      Map<String, Object> settings =
          with(
              "field", input.field(flow.variables().fixed(named)).name(),
              "fields", fields,
              "nulls-when-empty", onlyIf(nulls));
      flow.give(input.then("hop-parquet-input", settings).describe(added));
    };
  }

  private static List<Pick> columnsOf(String model, Flow flow) {
    Variables variables = flow.variables();
    Map<String, String> settings = Map.of("file", variables.path(model).text());
    return requireNonNull(
            flow.site()
                .terms()
                .outputsOf("parquet-input", settings, Map.of(), variables.parameters())
                .get(""))
        .stream()
        .map(field -> new Pick(field.name(), new HopField(field.name(), HopType.of(field.type()))))
        .toList();
  }
}
