package dev.millrace.transforms.http;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Failure;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Text with fields in it.
 *
 * @param literals what stands before each field, and after the last
 */
record TextTemplate(List<String> literals, List<Slot> slots) {
  /** A field, and the index of its column. */
  record Slot(Field field, int index) {
    boolean isNull(Batch batch, int row) {
      return batch.column(index).isNull(row);
    }

    /**
     * Returns the value.
     *
     * @param place where it goes, for the {@link Failure} if it is null
     */
    Object value(Batch batch, int row, String place) {
      Object value = batch.column(index).get(row);
      if (value == null) {
        throw unfit("is null, and " + place + " needs a value");
      }
      return value;
    }

    /** Like {@link #value}, as text. */
    String text(Batch batch, int row, String place) {
      return field.type().print(value(batch, row, place));
    }

    Failure unfit(String cause) {
      return new Failure("field " + Failure.quote(field.name()) + " " + cause);
    }
  }

  /** Returns the field, if the text is nothing else. */
  @Nullable Slot whole() {
    return slots.size() == 1 && literals.get(0).isEmpty() && literals.get(1).isEmpty()
        ? slots.get(0)
        : null;
  }

  /**
   * Returns the text for a row.
   *
   * @param place where the text goes, for a message
   * @throws Failure if a field is null
   */
  String fill(Batch batch, int row, String place) {
    return fill(batch, row, place, (slot, value) -> value);
  }

  /** Like {@link #fill(Batch, int, String)}, with a way to spell each value. */
  String fill(Batch batch, int row, String place, BiFunction<Slot, String, String> spelling) {
    StringBuilder text = new StringBuilder(literals.get(0));
    for (int i = 0; i < slots.size(); i++) {
      Slot slot = slots.get(i);
      text.append(spelling.apply(slot, slot.text(batch, row, place))).append(literals.get(i + 1));
    }
    return text.toString();
  }
}
