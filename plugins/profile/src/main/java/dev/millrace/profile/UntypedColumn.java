package dev.millrace.profile;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import org.jspecify.annotations.Nullable;

/**
 * A column whose type is still being guessed. Its last value may make it text, so it is counted
 * both as text and in the type that it has had so far.
 */
final class UntypedColumn {
  private final TallySetup setup;
  private final int commonest;
  private final ColumnTally asText;
  private @Nullable ColumnTally asTyped;

  UntypedColumn(Field field, TallySetup setup, int commonest) {
    this.setup = setup;
    this.commonest = commonest;
    asText = new ColumnTally(field, setup, commonest);
  }

  /** Takes some rows' text, and the same in the type so far. */
  void add(Column text, Column typed, Cursor cursor) {
    if (typed.type() == Type.TEXT) {
      asTyped = null;
      asText.add(text, cursor, null);
      return;
    }
    Field field = new Field(asText.field().name(), typed.type());
    if (asTyped == null) {
      asTyped = new ColumnTally(field, setup, commonest);
    }
    asTyped.become(field);
    asTyped.add(typed, cursor, null);
    asText.add(text, cursor, new ShapeGroups((BytesColumn) text, typed.type()));
  }

  /** Returns the tally for the field that it has turned out to be. */
  ColumnTally settle(Field field) {
    ColumnTally tally = field.type() == Type.TEXT ? asText : requireNonNull(asTyped);
    tally.become(field);
    return tally;
  }
}
