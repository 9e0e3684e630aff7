package dev.millrace.hop.web.json;

import static dev.millrace.hop.transform.Settings.with;
import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.output.DocumentFiles;
import dev.millrace.hop.output.DocumentRows;
import dev.millrace.hop.transform.Adjacent;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Puts each run of rows with equal keys in a JSON document, or all the rows in files. */
@ExtensionOf(point = TransformTranslator.class, name = "enhancedjsonoutput")
public final class EnhancedJsonOutput implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    options.ignore("addToResult", "key_fields/key_field/key_field_element");
    // Hop saves these, and has never used them.
    Stream.of(
            "create_parent_folder",
            "split",
            "haspartno",
            "SpecifyFormat",
            "fileAsCommand",
            "servlet_output")
        .forEach(option -> options.ignore("file/" + option));
    Documents documents =
        new Documents(
            options.all("fields/field").stream().map(JsonElement::read).toList(),
            options.all("key_fields/key_field").stream()
                .map(key -> key.required("key_field_name"))
                .toList(),
            options.text("jsonBloc"),
            options.flag("use_arrays_with_single_instance"),
            options.flag("use_single_item_per_group"),
            options.flag("json_prittified"),
            options.text("outputValue", "outputValue"),
            options.text("json_size_field|additional_fields/json_size_field"));
    boolean timed = options.flag("file/add_time");
    DocumentFiles files =
        new DocumentFiles(
            options.text("file/name"),
            options.flag("file/add_date") ? "_yyyyMMdd" + (timed ? "_HHmmss" : "") : "",
            false,
            UnaryOperator.identity(),
            options.text("file/extention|file/extension"),
            options.text("encoding"),
            options.flag("file/append") ? DocumentFiles.Mode.APPEND : DocumentFiles.Mode.REPLACE);
    boolean waitsForRows = options.flag("file/doNotOpenNewFileInit");
    int perFile = Math.max(0, options.integer("file/split_output_after", 0));
    if (documents.oneItem() && documents.elements().stream().anyMatch(JsonElement::merges)) {
      throw new Unsupported(
          "a fragment without its enclosing braces, in a single item for each group,");
    } else if (JsonOperation.read(options) == JsonOperation.FIELD) {
      return flow -> flow.give(documents.inField(flow, 0));
    } else if (!documents.keys().isEmpty()) {
      throw new Unsupported(
          "writing groups to a file, where Hop loses or mixes them,",
          "put them in a field, and write that");
    } else if (documents.oneItem() && perFile > 0) {
      throw new Unsupported("a single item in files that are split");
    }
    options.required("file/name");
    traits.writes(Store.FILES);
    traits.copiesAreOne();
    return flow -> {
      Items items = documents.items(flow);
      documents
          .frame()
          .write(flow, DocumentRows.of(items.rows(), perFile), items.object(), files, waitsForRows);
      if (flow.hasOutput()) {
        flow.give(documents.inField(flow, perFile));
      }
    };
  }

  /** Rows, the expression for the object of each, and the field that numbers their groups. */
  private record Items(Rows rows, String object, String group) {}

  /**
   * What the documents are made of.
   *
   * @param oneItem whether a group is one object, with an array for each field that is no key
   */
  private record Documents(
      List<JsonElement> elements,
      List<String> keys,
      String block,
      boolean alwaysArray,
      boolean oneItem,
      boolean indented,
      String field,
      String sizeField) {
    JsonFrame frame() {
      return new JsonFrame(block.isEmpty() ? "" : JacksonText.quoted(block), alwaysArray, indented);
    }

    Items items(Flow flow) {
      Rows input = flow.input();
      List<HopField> by = keys.stream().map(input::field).toList();
      String group = input.freeName("hop_group");
      Rows rows = Adjacent.numbered(input, by, group);
      Map<String, String> aggregates = lastOf(by);
      List<JsonElement.Member> members = new ArrayList<>();
      for (JsonElement element : elements) {
        JsonElement.Member member = element.in(input, flow.variables(), !block.isEmpty());
        if (oneItem && !keys.contains(element.field())) {
          String array = rows.freeName("hop_values_" + members.size());
          aggregates.put(
              array,
              "json_group_array(%1$s) filter (where %1$s is not null)".formatted(member.value()));
          member = member.always("coalesce(" + array + ", '[]')");
        }
        members.add(member);
      }
      if (oneItem) {
        rows = rows.then("group", with("by", List.of(group), "aggregates", aggregates));
      }
      return new Items(rows, JsonElement.object(members), group);
    }

    /** Gives a row for each group. Hop gives none if the last of its split files is not full. */
    Rows inField(Flow flow, int perFile) {
      Items items = items(flow);
      List<HopField> by = keys.stream().map(flow.input()::field).distinct().toList();
      List<String> kept = new ArrayList<>(by.stream().map(HopField::name).toList());
      HopField result = new HopField(Rows.freeName(field, kept), HopType.STRING);
      kept.add(result.name());
      String count = Rows.freeName("hop_count", kept);
      JsonFrame frame = frame();
      Map<String, String> aggregates = lastOf(by);
      aggregates.put(
          result.name(), call("string_agg", frame.item(items.object()), frame.separator()));
      aggregates.put(count, "count(*)");
      Map<HopField, String> values = new LinkedHashMap<>();
      values.put(result, frame.around(result.sql(), count + " = 1"));
      if (!sizeField.isEmpty()) {
        HopField size = new HopField(Rows.freeName(sizeField, kept), HopType.INTEGER);
        values.put(size, call("length", result.sql()));
        kept.add(size.name());
      }
      Rows groups =
          items.rows().then("group", with("by", List.of(items.group()), "aggregates", aggregates));
      if (perFile > 0) {
        groups = groups.then("filter", with("where", count + " % " + perFile + " = 0"));
      }
      return groups.calculate(values).keep(kept);
    }

    private static Map<String, String> lastOf(List<HopField> fields) {
      Map<String, String> aggregates = new LinkedHashMap<>();
      fields.forEach(each -> aggregates.put(each.name(), call("last", each.sql())));
      return aggregates;
    }
  }
}
