package dev.millrace.transforms.dimension;

import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Dialect;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A row of the table.
 *
 * @param from MIN if the table has none, as {@code to} is MAX
 * @param values one for each filled column
 */
record Version(
    Object id, LocalDateTime from, LocalDateTime to, long number, List<@Nullable Object> values) {
  /** Reads a row of {@link Layout#query}. */
  static Version of(List<@Nullable Object> row) {
    Object id = row.get(0);
    if (id == null) {
      throw new Failure(
          "a row of the dimension has no id; give it one, or give the column a default");
    }
    return new Version(
        id,
        time(row.get(1), LocalDateTime.MIN),
        time(row.get(2), LocalDateTime.MAX),
        row.get(3) instanceof Long number ? number : 0,
        row.subList(4, row.size()));
  }

  private static LocalDateTime time(@Nullable Object stored, LocalDateTime none) {
    return stored == null ? none : Times.local(stored);
  }

  boolean holdsAt(LocalDateTime time) {
    return !from.isAfter(time) && to.isAfter(time);
  }

  /** Returns whether a row has another value in a column of some role. */
  boolean differs(List<@Nullable Object> row, Layout.Role role, Layout layout) {
    return IntStream.range(0, row.size())
        .anyMatch(
            at -> {
              Layout.Filled filled = layout.filled.get(at);
              return filled.role() == role
                  && !Objects.deepEquals(
                      plain(row.get(at), filled, layout), plain(values.get(at), filled, layout));
            });
  }

  /**
   * Leaves out what a column adds to a value, or the same row would look like a change each time.
   */
  private static @Nullable Object plain(
      @Nullable Object value, Layout.Filled filled, Layout layout) {
    String type = filled.column().typeName();
    if (value instanceof String text) {
      String bare =
          type.matches("bpchar|n?char|character")
              ? text.replaceFirst(" +$", "")
              : type.equals("uuid") ? text.toLowerCase(Locale.ROOT) : text;
      return bare.isEmpty() && layout.settings.emptyAsNull() ? null : bare;
    }
    if (value instanceof Double number) {
      boolean single =
          layout.dialect.kind() != Dialect.Kind.SQLITE && type.matches("float4|float|real");
      return (single ? (double) number.floatValue() : number) + 0.0;
    }
    return value instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : value;
  }
}
