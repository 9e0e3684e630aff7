package dev.millrace.hop.databases;

import dev.millrace.api.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Puts values in the places that Hop's SQL marks: question marks in turn, or names in braces. */
final class Placing implements HopSql.Markers {
  private final IntFunction<String> byPlace;
  private final @Nullable UnaryOperator<String> byName;
  private int next;

  Placing(IntFunction<String> byPlace, @Nullable UnaryOperator<String> byName) {
    this.byPlace = byPlace;
    this.byName = byName;
  }

  /** Returns one for a list of fields, which each statement takes from its start. */
  static Placing of(List<String> fields, Bindings values) {
    return new Placing(at -> values.of(at(fields, at)), null);
  }

  static String at(List<String> fields, int at) {
    if (at >= fields.size()) {
      throw new Refusal(
          "the SQL has more question marks than the " + fields.size() + " fields that it is given");
    }
    return fields.get(at);
  }

  @Override
  public Optional<String> replace(String piece) {
    next = piece.equals(";") ? 0 : next;
    if (piece.equals("?")) {
      return Optional.of(" " + byPlace.apply(next++) + " ");
    }
    if (byName != null && piece.length() > 2 && piece.startsWith("{")) {
      return Optional.of(" " + byName.apply(piece.substring(1, piece.length() - 1).strip()) + " ");
    }
    return piece.equals("??") ? Optional.of("?") : Optional.empty();
  }
}
