package dev.millrace.soak;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A row of the model. Every step ends in these fields, so that any can follow any other. */
record Row(long id, @Nullable Long k, @Nullable String t) {
  static final String HEADER = "id,k,t\n";
  static final String TYPES = "fields: {id: integer, k: integer, t: text}";
  static final List<String> FIELDS = List.of("id", "k", "t");
  private static final Pattern NEEDS_QUOTES = Pattern.compile("\\A\\z|\\A | \\z|[,\"\n]");

  @Nullable Object get(String field) {
    return switch (field) {
      case "id" -> id;
      case "k" -> k;
      default -> t;
    };
  }

  static Comparator<Row> by(String field) {
    return switch (field) {
      case "id" -> Comparator.comparingLong(Row::id);
      case "k" -> comparing(Row::k, nullsFirst(naturalOrder()));
      default -> comparing(Row::t, nullsFirst(naturalOrder()));
    };
  }

  /** Returns rows as CSV, without the header. */
  static String lines(List<Row> rows) {
    return rows.stream().map(Row::line).collect(joining());
  }

  private String line() {
    String text =
        t == null ? "" : NEEDS_QUOTES.matcher(t).find() ? '"' + t.replace("\"", "\"\"") + '"' : t;
    return id + "," + (k == null ? "" : k.toString()) + "," + text + "\n";
  }
}
