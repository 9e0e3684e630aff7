package dev.millrace.libraries.parquet.reading;

import dev.millrace.libraries.formats.Words;

/**
 * A cursor over part of a decompressed page. The array goes on for {@link Words#SLACK} bytes, and
 * may hold an earlier page there, so all that is used must first be {@linkplain #take taken}.
 */
final class PageBytes {
  /** How many bits {@link #bits} gives at least. */
  static final int WHOLE_BITS = Long.SIZE - Byte.SIZE;

  final byte[] array;
  private final int end;
  private int position;

  PageBytes(byte[] array, int position, int end) {
    this.array = array;
    this.position = position;
    this.end = end;
  }

  /** Returns the bits of an array from one on, the first lowest. */
  static long bits(byte[] array, long first) {
    return Words.word(array, (int) (first >>> 3)) >>> (first & 7);
  }

  PageBytes copy() {
    return new PageBytes(array, position, end);
  }

  int remaining() {
    return end - position;
  }

  /** Moves past some bytes, and returns where they start. */
  int take(long length) {
    if (length < 0 || length > end - position) {
      throw new IllegalArgumentException("a page ends too soon");
    }
    position += (int) length;
    return position - (int) length;
  }

  /** Moves past some bytes, and returns a cursor over them. */
  PageBytes slice(long length) {
    int start = take(length);
    return new PageBytes(array, start, position);
  }

  int unsignedByte() {
    return array[take(1)] & 0xff;
  }

  int int32() {
    return (int) Words.word(array, take(Integer.BYTES));
  }

  /** Reads seven bits from each byte, up to one whose eighth is not set. */
  long varint() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = unsignedByte();
      value |= (next & 0x7fL) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new IllegalArgumentException("a number is too long");
  }

  /** Reads a {@link #varint} whose lowest bit is its sign. */
  long zigzag() {
    long value = varint();
    return (value >>> 1) ^ -(value & 1);
  }
}
