package dev.millrace.hop.projects.tests;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A data set at a transform.
 *
 * @param order the data set's fields to sort by
 */
record Attachment(String transform, String dataSet, List<Mapping> mappings, List<String> order) {
  /** One field, by its names in the pipeline and in the data set. */
  record Mapping(String field, String column) {}

  static Attachment read(Options options) {
    List<String> order = options.all("field_order").stream().map(Options::text).toList();
    return new Attachment(
        options.text("transform_name"),
        options.text("data_set_name"),
        options.all("field_mappings").stream()
            .map(pair -> new Mapping(pair.text("transform_field"), pair.text("data_set_field")))
            .toList(),
        order.isEmpty() || order.get(0).isEmpty() ? List.of() : order);
  }

  /** Returns the fields' names in the pipeline, made unique. */
  List<String> names() {
    List<String> names = new ArrayList<>();
    mappings.forEach(mapping -> names.add(Rows.freeName(mapping.field(), names)));
    return names;
  }

  /** Returns those of the {@link #names} to sort by. */
  List<String> sortKeys() {
    List<String> names = names();
    return order.stream().map(column -> names.get(indexOf(column))).distinct().toList();
  }

  private int indexOf(String column) {
    return IntStream.range(0, mappings.size())
        .filter(i -> mappings.get(i).column().equalsIgnoreCase(column))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    "the test sorts %s by %s, which it maps to no field"
                        .formatted(Failure.quote(dataSet), Failure.quote(column))));
  }
}
