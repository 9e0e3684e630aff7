package dev.millrace.libraries.json;

import dev.millrace.libraries.formats.ColumnGuess;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the rows have at one path. */
final class FoundKey {
  final Map<String, FoundKey> members = new LinkedHashMap<>();

  /** Of all values but objects and nulls, if there are any. */
  @Nullable ColumnGuess guess;

  /** The current row's scalar, if the guess needs it and it is whole characters. */
  final JsonCell cell = new JsonCell("a value");

  boolean seen;
  boolean hasScalar;
  boolean hasArray;

  /** Where its first object is, if it has any. */
  @Nullable String firstObject;

  /** Returns whether its members are fields in its place. */
  boolean isFlattened() {
    return guess == null && members.values().stream().anyMatch(member -> member.seen);
  }

  /** Returns whether it has only arrays and objects. */
  boolean isJson() {
    return !hasScalar && (hasArray || firstObject != null);
  }
}
