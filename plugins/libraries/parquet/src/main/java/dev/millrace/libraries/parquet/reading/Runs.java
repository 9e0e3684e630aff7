package dev.millrace.libraries.parquet.reading;

import dev.millrace.libraries.formats.Words;
import java.util.Arrays;
import java.util.Objects;

/**
 * Reads small numbers in the format's RLE encoding, where each run either repeats one number or
 * packs several into a few bits each. Levels, a dictionary's keys and booleans are stored so.
 */
final class Runs {
  private static final long REPEATING = -1;

  private final PageBytes bytes;
  private final int width;

  // Of the current run.
  private int left;
  private int repeated;
  private long nextBit = REPEATING;

  Runs(PageBytes bytes, int width) {
    this.bytes = bytes;
    this.width = Objects.checkIndex(width, Integer.SIZE + 1);
  }

  /** Reads bytes that are one packed run, with no header. */
  static Runs packed(PageBytes bytes, int width) {
    Runs runs = new Runs(bytes, width);
    runs.openPacked(Integer.MAX_VALUE);
    return runs;
  }

  /** Reads the oldest encoding of levels, which packs them from the highest bit of each byte. */
  static Runs packedBackwards(PageBytes page, int width, int count) {
    long bits = (long) width * count;
    int start = page.take((bits + 7) / Byte.SIZE);
    byte[] turned = new byte[(int) ((bits + 7) / Byte.SIZE) + Words.SLACK];
    for (long bit = 0; bit < bits; bit++) {
      int value = (page.array[start + (int) (bit >>> 3)] >> (7 - (bit & 7))) & 1;
      long place = bit + width - 1 - 2 * (bit % width);
      turned[(int) (place >>> 3)] |= (byte) (value << (place & 7));
    }
    return packed(new PageBytes(turned, 0, turned.length - Words.SLACK), width);
  }

  /** Returns a reader that goes on from here by itself. */
  Runs copy() {
    Runs copy = new Runs(bytes.copy(), width);
    copy.left = left;
    copy.repeated = repeated;
    copy.nextBit = nextBit;
    return copy;
  }

  int next() {
    ready();
    int value =
        nextBit == REPEATING ? repeated : (int) PageBytes.bits(bytes.array, nextBit) & mask();
    pass(1);
    return value;
  }

  /** Moves past some numbers if the current run shows that they all equal one. */
  boolean skipIfAll(int value, int count) {
    boolean all = ready() >= count && nextBit == REPEATING && repeated == value;
    if (all) {
      pass(count);
    }
    return all;
  }

  void skip(int count) {
    for (int rest = count; rest > 0; ) {
      int step = Math.min(rest, ready());
      pass(step);
      rest -= step;
    }
  }

  void read(int count, int[] into, int at) {
    for (int done = at, end = at + count; done < end; ) {
      int step = Math.min(end - done, ready());
      if (nextBit == REPEATING) {
        Arrays.fill(into, done, done + step, repeated);
      } else {
        unpack(into, done, done + step);
      }
      pass(step);
      done += step;
    }
  }

  /** Reads the numbers at some places ahead, and moves past the last. */
  void read(Selection places, int[] into, int at) {
    int[] offsets = places.offsets();
    if (offsets == null) {
      skip((int) places.base());
      read(places.size(), into, at);
      return;
    }
    int end = places.from() + places.size();
    int here = (int) -places.base();
    for (int next = places.from(); next < end; ) {
      int step = Math.min(offsets[end - 1] + 1 - here, ready());
      next = pick(offsets, next, end, here, into, at + next - places.from());
      pass(step);
      here += step;
    }
  }

  private void unpack(int[] into, int from, int to) {
    byte[] array = bytes.array;
    int mask = mask();
    long bit = nextBit;
    for (int at = from; at < to; at++, bit += width) {
      into[at] = (int) PageBytes.bits(array, bit) & mask;
    }
  }

  /** Reads at the offsets that lie in the current run, and returns the index of the next. */
  private int pick(int[] offsets, int from, int to, int here, int[] into, int at) {
    byte[] array = bytes.array;
    int mask = mask();
    int next = from;
    for (; next < to && offsets[next] - here < left; next++) {
      into[at + next - from] =
          nextBit == REPEATING
              ? repeated
              : (int) PageBytes.bits(array, nextBit + (long) (offsets[next] - here) * width) & mask;
    }
    return next;
  }

  private int mask() {
    return (int) ((1L << width) - 1);
  }

  private void pass(int count) {
    left -= count;
    if (nextBit != REPEATING) {
      nextBit += (long) count * width;
    }
  }

  /** Returns how many numbers the current run has left, which is at least one. */
  private int ready() {
    while (left == 0) {
      long header = bytes.varint();
      int count = Math.toIntExact(header >>> 1);
      if ((header & 1) == 0) {
        int length = (width + 7) / Byte.SIZE;
        long word = Words.word(bytes.array, bytes.take(length));
        repeated = (int) (word & ((1L << (length * Byte.SIZE)) - 1));
        nextBit = REPEATING;
        left = count;
      } else {
        openPacked(count);
      }
    }
    return left;
  }

  /** Some writers do not fill the last group of eight. */
  private void openPacked(long groups) {
    long length = Math.min(groups * width, bytes.remaining());
    nextBit = (long) Byte.SIZE * bytes.take(length);
    left = (int) Math.min(Integer.MAX_VALUE, width == 0 ? 8 * groups : 8 * length / width);
  }
}
