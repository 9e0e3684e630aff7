package dev.millrace.hop.databases;

import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Where Hop pastes a row's values into its SQL as text, binds them in their place. */
final class Pasting implements HopSql.Markers {
  private final List<HopField> fields;
  private final Bindings values;
  private final boolean quotes;
  private int next;

  Pasting(List<HopField> fields, Bindings values, boolean quotes) {
    this.fields = fields;
    this.values = values;
    this.quotes = quotes;
  }

  @Override
  public Optional<String> replace(String piece) {
    if (!piece.contains("?")) {
      return Optional.empty();
    }
    if (!SqlText.matters(piece)) {
      next += piece.length() - piece.replace("?", "").length();
      return Optional.empty();
    }
    if (piece.startsWith("'") && !piece.contains("\0")) {
      return Optional.of(" " + values.of(HopType.STRING, string(piece)) + " ");
    }
    HopField field = take();
    if (piece.equals("?") && field.type().isNumeric()) {
      return Optional.of(" " + values.of(field.name()) + " ");
    }
    if (piece.equals("?") && quotes && field.type() == HopType.STRING) {
      return Optional.of(
          " " + values.of(HopType.STRING, "coalesce(" + field.sql() + ", '')") + " ");
    }
    throw new Unsupported(
        "making SQL from the text of the field " + Failure.quote(field.name()),
        "bind it as a parameter, or quote it");
  }

  private String string(String piece) {
    String[] parts = piece.substring(1, piece.length() - 1).split("\\?", -1);
    StringJoiner joined = new StringJoiner(", ", "concat(", ")");
    for (int at = 0; at < parts.length; at++) {
      if (at > 0) {
        joined.add("coalesce(" + take().asText() + ", '')");
      }
      if (!parts[at].isEmpty()) {
        joined.add("'" + parts[at] + "'");
      }
    }
    return joined.toString();
  }

  private HopField take() {
    Placing.at(fields.stream().map(HopField::name).toList(), next);
    return fields.get(next++);
  }
}
