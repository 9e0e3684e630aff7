package dev.millrace.hop.project;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The text of a native setting in which <code>${NAME}</code> is a parameter. Any other text that a
 * translator gives is escaped, and so means itself.
 */
public record Live(String text) {
  /** Returns text that means itself. */
  public static Live literal(String text) {
    return new Live(text.replace("${", "$${"));
  }

  /** Returns the value of a parameter that the translation itself sets. */
  public static Live parameter(String name) {
    return new Live("${" + name + "}");
  }

  /** Joins parts, each of which is a {@code Live} or else literal. */
  public static Live of(Object... parts) {
    return new Live(
        Stream.of(parts)
            .map(part -> (part instanceof Live live ? live : literal(part.toString())).text())
            .collect(joining()));
  }

  /**
   * Returns a native setting's value, with all its plain text escaped and each enum as its word.
   */
  public static @Nullable Object written(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> written = new LinkedHashMap<>();
      map.forEach(
          (key, each) -> written.put(String.valueOf(written(key.toString())), written(each)));
      return written;
    } else if (value instanceof Collection<?> items) {
      List<@Nullable Object> written = new ArrayList<>();
      items.forEach(each -> written.add(written(each)));
      return written;
    } else if (value instanceof Enum<?> constant) {
      return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
    return value == null || value instanceof Number || value instanceof Boolean
        ? value
        : of(value).text();
  }
}
