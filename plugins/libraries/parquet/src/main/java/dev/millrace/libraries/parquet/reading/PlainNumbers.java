package dev.millrace.libraries.parquet.reading;

import dev.millrace.libraries.formats.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Numbers of four or eight bytes, end to end. */
record PlainNumbers(PageBytes page, int width) implements PageValues {
  @Override
  public void read(int count, StoredValues into) {
    int start = page.take((long) count * width);
    long[] numbers = into.numbers();
    int at = into.count();
    if (width == Long.BYTES) {
      ByteBuffer.wrap(page.array, start, count * width)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asLongBuffer()
          .get(numbers, at, count);
    } else {
      for (int i = 0; i < count; i++) {
        numbers[at + i] = (int) Words.word(page.array, start + i * Integer.BYTES);
      }
    }
    into.addedValues(count, 0);
  }

  @Override
  public void pick(Selection places, StoredValues into) {
    int start = page.take(places.end() * width);
    long[] numbers = into.numbers();
    int at = into.count();
    int spare = Long.SIZE - width * Byte.SIZE;
    for (int i = 0; i < places.size(); i++) {
      long word = Words.word(page.array, start + (int) places.get(i) * width);
      numbers[at + i] = (word << spare) >> spare;
    }
    into.addedValues(places.size(), 0);
  }

  @Override
  public void skip(int count) {
    page.take((long) count * width);
  }
}
