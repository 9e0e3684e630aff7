package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.DoubleColumn;
import dev.millrace.api.data.Type;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Decodes floating-point numbers of two, four or eight bytes. */
final class NumberDecoder extends Decoder {
  private final int width;

  NumberDecoder(int width) {
    super(Type.NUMBER);
    this.width = width;
  }

  @Override
  @Nullable String add(StoredValues values, int row, Column.Builder into) {
    double value =
        width == Short.BYTES
            ? Floats.widen(
                Floats.ofHalf(values.buffer(row).order(ByteOrder.LITTLE_ENDIAN).getShort()))
            : number(values.numbers()[row]);
    ((DoubleColumn.Builder) into).add(value);
    return null;
  }

  private double number(long bits) {
    return width == Double.BYTES
        ? Double.longBitsToDouble(bits)
        : Floats.widen(Float.intBitsToFloat((int) bits));
  }

  @Override
  @Nullable Column atOnce(StoredValues values) {
    if (width == Short.BYTES) {
      return null;
    }
    long[] bits = values.numbers();
    double[] numbers = new double[values.size()];
    for (int row = 0; row < numbers.length; row++) {
      numbers[row] = number(bits[row]);
    }
    return DoubleColumn.wrap(numbers, numbers.length, values.nulls());
  }
}
