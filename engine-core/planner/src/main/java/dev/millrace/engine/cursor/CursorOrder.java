package dev.millrace.engine.cursor;

import static dev.millrace.engine.cursor.CursorScale.compare;

import dev.millrace.api.data.Type;
import dev.millrace.api.incremental.CursorValues;
import dev.millrace.api.run.Failure;
import org.jspecify.annotations.Nullable;

/** Compares the values of one cursor. The scale of text is that of the first value which is met. */
final class CursorOrder {
  private final FieldCursor cursor;
  private final Type type;
  @Nullable CursorScale scale;

  /** Takes the scale that an earlier run has found for text, if any. */
  CursorOrder(FieldCursor cursor, @Nullable CursorScale earlier) {
    this.cursor = cursor;
    type = cursor.field().type();
    scale = type == Type.TEXT ? earlier : CursorScale.of(type);
  }

  @Nullable Object kept(@Nullable String value) {
    try {
      return value == null ? null : CursorValues.parse(type, value);
    } catch (IllegalArgumentException e) {
      throw new Failure(
          "its position %s is %s, as the cursor now is; set or reset it with `millrace state`"
              .formatted(Failure.quote(String.valueOf(value)), e.getMessage()));
    }
  }

  void settleScale(@Nullable Object value) {
    if (value instanceof String text && !text.isBlank()) {
      scale = scale == null ? CursorScale.ofText(text) : scale;
      if (scale == CursorScale.BYTES && cursor.lookBack.signum() > 0) {
        throw new Failure(
            "look-back is for times and numbers, and the cursor has the text %s; give it a type under fields"
                .formatted(Failure.quote(text)));
      }
    }
  }

  @Nullable Object rank(@Nullable Object value) {
    return scale == null ? null : scale.rank(value);
  }

  boolean isBelow(@Nullable Object value, @Nullable Object other) {
    Object rank = rank(value);
    Object otherRank = rank(other);
    return rank != null && otherRank != null && compare(rank, otherRank) < 0;
  }

  @Nullable Object higher(@Nullable Object value, @Nullable Object other) {
    Object rank = rank(value);
    Object otherRank = rank(other);
    // Only the source knows the order of its text, and there the later value is the higher.
    return otherRank != null
            && (rank == null || scale == CursorScale.BYTES || compare(otherRank, rank) > 0)
        ? other
        : value;
  }

  boolean isAt(@Nullable Object value, @Nullable Object other) {
    Object rank = rank(value);
    Object otherRank = rank(other);
    return rank != null && otherRank != null && compare(rank, otherRank) == 0;
  }

  @Nullable String print(@Nullable Object value) {
    return value == null ? null : type.print(value);
  }
}
