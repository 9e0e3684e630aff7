package dev.millrace.libraries.parquet.reading;

import java.util.Objects;

/**
 * Integers as the differences between neighbours. A block gives its least difference, and packs
 * what each has above that into miniblocks, each of its own width.
 */
final class DeltaNumbers implements PageValues {
  private final PageBytes page;
  private final int miniblocks;
  private final int miniblockSize;

  /** The high bits that are not part of a value, whose sum wraps at its own size. */
  private final int spare;

  private final long[] skipped = new long[64];
  private long unread;
  private long last;

  // Of the current block and miniblock. The first value counts as a miniblock that adds nothing.
  private long leastDelta;
  private int nextWidth;
  private int miniblocksLeft;
  private int width;
  private int left = 1;
  private long nextBit;

  DeltaNumbers(PageBytes page, boolean are32Bits) {
    this.page = page;
    int blockSize = Math.toIntExact(page.varint());
    miniblocks = Math.toIntExact(page.varint());
    miniblockSize = blockSize / miniblocks;
    unread = page.varint();
    last = page.zigzag();
    spare = are32Bits ? Integer.SIZE : 0;
    if (miniblocks < 0 || miniblockSize <= 0 || blockSize % (8L * miniblocks) != 0) {
      throw new IllegalArgumentException("a miniblock does not fill whole bytes");
    }
  }

  /** Reads up to so many integers of 32 bits, and leaves the page at what follows them. */
  static long[] all(PageBytes page, int most) {
    DeltaNumbers numbers = new DeltaNumbers(page, true);
    long[] all = new long[(int) Objects.checkIndex(numbers.unread, most + 1L)];
    numbers.read(all, 0, all.length);
    return all;
  }

  @Override
  public void read(int count, StoredValues into) {
    read(into.numbers(), into.count(), count);
    into.addedValues(count, 0);
  }

  @Override
  public void skip(int count) {
    for (int rest = count; rest > 0; rest -= skipped.length) {
      read(skipped, 0, Math.min(rest, skipped.length));
    }
  }

  private void read(long[] into, int at, int count) {
    if (count > unread) {
      throw new IllegalArgumentException("a page has too few values");
    }
    for (int done = at, end = at + count; done < end; ) {
      if (left == 0) {
        openMiniblock();
      }
      int step = Math.min(end - done, left);
      add(into, done, done + step);
      left -= step;
      unread -= step;
      done += step;
    }
  }

  private void add(long[] into, int from, int to) {
    byte[] array = page.array;
    long mask = width == 0 ? 0 : -1L >>> (Long.SIZE - width);
    long value = last;
    long bit = nextBit;
    for (int at = from; at < to; at++, bit += width) {
      long bits = PageBytes.bits(array, bit);
      if (width > PageBytes.WHOLE_BITS) {
        bits |= PageBytes.bits(array, bit + PageBytes.WHOLE_BITS) << PageBytes.WHOLE_BITS;
      }
      value += leastDelta + (bits & mask);
      into[at] = (value << spare) >> spare;
    }
    last = value;
    nextBit = bit;
  }

  private void openMiniblock() {
    if (miniblocksLeft == 0) {
      leastDelta = page.zigzag();
      nextWidth = page.take(miniblocks);
      miniblocksLeft = miniblocks;
    }
    miniblocksLeft--;
    width = Objects.checkIndex(page.array[nextWidth++], Long.SIZE + 1);
    left = miniblockSize;
    // The last one should be padded, but only its values are needed.
    long needed = (Math.min(unread, miniblockSize) * width + 7) / Byte.SIZE;
    long padded = Math.min((long) miniblockSize * width / Byte.SIZE, page.remaining());
    nextBit = (long) Byte.SIZE * page.take(Math.max(needed, padded));
  }
}
