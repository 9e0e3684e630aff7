package dev.millrace.transforms.parquetoutput;

import static org.apache.parquet.format.Type.BOOLEAN;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of one column in one row group. Those of parquet-java cannot be loaded without a
 * geometry library.
 */
final class Bounds {
  /** A longer bound would swell the footer, so the chunk then states none. */
  private static final int LONGEST = 512;

  private final SchemaElement element;
  private long nulls;

  // The type of the column decides which pair is used.
  private long leastLong = Long.MAX_VALUE;
  private long greatestLong = Long.MIN_VALUE;
  private double leastDouble = Double.POSITIVE_INFINITY;
  private double greatestDouble = Double.NEGATIVE_INFINITY;
  private byte @Nullable [] leastBytes;
  private byte @Nullable [] greatestBytes;

  Bounds(SchemaElement element) {
    this.element = element;
  }

  void addNull() {
    nulls++;
  }

  void add(long value) {
    leastLong = Math.min(leastLong, value);
    greatestLong = Math.max(greatestLong, value);
  }

  /** One NaN makes both bounds NaN, and then none is stated. */
  void add(double value) {
    leastDouble = Math.min(leastDouble, value);
    greatestDouble = Math.max(greatestDouble, value);
  }

  void add(byte[] data, int start, int end) {
    if (leastBytes == null || compare(data, start, end, leastBytes) < 0) {
      leastBytes = Arrays.copyOfRange(data, start, end);
    }
    if (greatestBytes == null || compare(data, start, end, greatestBytes) > 0) {
      greatestBytes = Arrays.copyOfRange(data, start, end);
    }
  }

  /** Only decimals have a fixed length, and their first byte is signed. */
  private int compare(byte[] data, int start, int end, byte[] bound) {
    if (start < end && bound.length > 0 && data[start] != bound[0]) {
      return element.getType() == FIXED_LEN_BYTE_ARRAY
          ? Byte.compare(data[start], bound[0])
          : Byte.compareUnsigned(data[start], bound[0]);
    }
    return Arrays.compareUnsigned(data, start, end, bound, 0, bound.length);
  }

  Statistics statistics() {
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (leastLong <= greatestLong) {
      statistics.setMin_value(bytes(leastLong)).setMax_value(bytes(greatestLong));
    } else if (leastDouble <= greatestDouble) {
      // The format wants a bound of zero to cover both zeros.
      statistics.setMin_value(
          bytes(Double.doubleToLongBits(leastDouble == 0 ? -0.0 : leastDouble)));
      statistics.setMax_value(
          bytes(Double.doubleToLongBits(greatestDouble == 0 ? 0.0 : greatestDouble)));
    } else if (leastBytes != null
        && greatestBytes != null
        && Math.max(leastBytes.length, greatestBytes.length) <= LONGEST) {
      statistics.setMin_value(leastBytes).setMax_value(greatestBytes);
    }
    return statistics;
  }

  private byte[] bytes(long value) {
    int length =
        element.getType() == BOOLEAN ? 1 : element.getType() == INT32 ? Integer.BYTES : Long.BYTES;
    return Arrays.copyOf(
        ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(value).array(),
        length);
  }
}
