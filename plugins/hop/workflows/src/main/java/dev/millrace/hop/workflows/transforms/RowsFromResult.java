package dev.millrace.hop.workflows.transforms;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Gives the rows of an earlier action, or of an executor's group. */
@ExtensionOf(point = TransformTranslator.class, name = "rowsfromresult")
public final class RowsFromResult implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    List<HopField> listed = Ends.listed(options);
    return flow -> {
      flow.give(Ends.in(flow, listed));
      Map<String, String> masks = new LinkedHashMap<>();
      for (HopField field : listed) {
        if (flow.site().terms().isKept() && isPrinted(field, flow.downstream())) {
          masks.put(field.name(), field.format().maskForWriting(field.type()));
        }
      }
      if (!masks.isEmpty()) {
        flow.source("hop-check-formats", Map.of("masks", masks));
      }
    };
  }

  /** Returns whether a number or a time becomes text in the format with which it has arrived. */
  private static boolean isPrinted(HopField field, List<Options> later) {
    return (field.type().isNumeric() || field.type().isTime())
        && later.stream()
            .flatMap(reader -> naming(field, reader, "fields/meta"))
            .allMatch(item -> item.text("conversion_mask").isEmpty())
        && later.stream().anyMatch(reader -> prints(reader, field));
  }

  private static boolean prints(Options reader, HopField field) {
    boolean all = reader.all("fields/field").isEmpty();
    boolean named =
        naming(field, reader, "fields/field").anyMatch(item -> item.text("format").isEmpty());
    return switch (reader.text("type")) {
      case "TextFileOutput", "ConcatFields" -> all || named;
      case "XMLOutput" -> all;
      case "AddXML", "JsonOutput", "EnhancedJsonOutput" -> named && field.type().isTime();
      case "SetVariable" -> named && (field.type().isTime() || reader.flag("use_formatting"));
      case "SelectValues" ->
          naming(field, reader, "fields/meta").anyMatch(item -> item.text("type").equals("String"));
      default -> false;
    };
  }

  private static Stream<Options> naming(HopField field, Options reader, String list) {
    return reader.all(list).stream()
        .filter(item -> item.text("name|field_name").equalsIgnoreCase(field.name()));
  }
}
