package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Field;
import dev.millrace.api.run.Failure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Notes which files have each field, to refuse those that are missing. */
final class Presence {
  private static final String EARLIER = "a file of an earlier run";

  private record Holder(String file, boolean asColumn) {}

  private final List<Wanted> fields;
  private final Map<String, Holder> firstWith = new HashMap<>();
  private final Map<String, String> firstWithout = new HashMap<>();
  private @Nullable Picker first;

  /**
   * Starts with the fields of earlier runs, if any.
   *
   * @param complete whether the files of those runs had no others
   */
  Presence(List<Wanted> fields, List<Field> earlier, boolean complete) {
    this.fields = fields;
    earlier.forEach(field -> firstWith.put(field.name(), new Holder(EARLIER, true)));
    for (Wanted field : fields) {
      if (complete && !earlier.isEmpty() && !firstWith.containsKey(field.name())) {
        firstWithout.put(field.name(), EARLIER);
      }
    }
  }

  void add(String file, Picker picker) {
    if (first == null) {
      first = picker;
    }
    for (Wanted field : fields) {
      if (picker.has(field.name())) {
        firstWith.computeIfAbsent(field.name(), name -> new Holder(file, picker.isColumn(name)));
      } else {
        firstWithout.putIfAbsent(field.name(), file);
      }
    }
  }

  /** Throws unless each field is in every file, or for a union in at least one. */
  void check(boolean union) {
    for (Wanted field : fields) {
      Holder with = firstWith.get(field.name());
      String without = firstWithout.get(field.name());
      if (with == null && first != null) {
        throw first.unknown(field.name());
      } else if (with != null && without != null && !union) {
        throw new Failure(
            "%s has a %s \"%s\", and %s has not; set `union-by-name: true` to read it as null there, or pick what they share with `fields`"
                .formatted(
                    with.file(),
                    with.asColumn() ? "column" : "partition folder for",
                    field.name(),
                    without));
      }
    }
  }
}
