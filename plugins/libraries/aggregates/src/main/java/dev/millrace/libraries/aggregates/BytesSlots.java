package dev.millrace.libraries.aggregates;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.run.Context;

/** Slots for text or binary values. In UTF-8, the order of bytes is the order of code points. */
final class BytesSlots extends Slots {
  private final ByteStrings strings;

  BytesSlots(Context context) {
    strings = new ByteStrings(context);
  }

  @Override
  void resize(int slots) {
    strings.grow(slots);
  }

  @Override
  void store(int slot, Column values, int row) {
    BytesColumn bytes = (BytesColumn) values;
    strings.set(slot, bytes.data(), bytes.start(row), bytes.end(row));
  }

  @Override
  int load(int slot, Column.Builder into) {
    return strings.write(slot, (BytesColumn.Builder) into);
  }

  @Override
  public int compare(int slot, Column values, int row) {
    BytesColumn bytes = (BytesColumn) values;
    return strings.compare(slot, bytes.data(), bytes.start(row), bytes.end(row));
  }

  @Override
  public void close() {
    strings.close();
  }
}
