package dev.millrace.transforms.sort;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Sorts pointers to {@link Records} by key, stably, from the most significant bit down.
 *
 * <p>Eight bytes of each key travel beside its pointer, and the next eight are read only for
 * records that tie. Unsorted ranges wait on a stack, so a long key costs no depth of calls.
 */
final class RadixSort {
  /** A pointer and a word, and as much again to move them into. */
  static final int BYTES_PER_RECORD = 4 * Long.BYTES;

  static final int MOST_RECORDS = 1 << 30;

  private static final int WIDEST_DIGIT = 11;
  private static final int MOST_INSERTED = 24;

  private final byte[][] pages;
  private final long[] pointers;
  private final long[] words;
  private final long[] movedPointers;
  private final long[] movedWords;
  private final int[] buckets;
  private final Runnable checkCancelled;
  private final Deque<Range> unsorted = new ArrayDeque<>();

  /** Records whose keys agree before an offset, and whose words are those at that offset. */
  private record Range(int from, int to, int offset) {}

  RadixSort(byte[][] pages, long[] pointers, Runnable checkCancelled) {
    this.pages = pages;
    this.pointers = pointers;
    this.words = new long[pointers.length];
    this.movedPointers = new long[pointers.length];
    this.movedWords = new long[pointers.length];
    this.buckets = new int[1 << digitBits(pointers.length)];
    this.checkCancelled = checkCancelled;
  }

  static long pointer(int page, int offset) {
    return (long) page << Integer.SIZE | offset;
  }

  static int page(long pointer) {
    return (int) (pointer >>> Integer.SIZE);
  }

  static int offset(long pointer) {
    return (int) pointer;
  }

  void sort() {
    load(0, pointers.length, 0);
    for (Range range; (range = unsorted.poll()) != null; ) {
      checkCancelled.run();
      sort(range.from, range.to, range.offset);
    }
  }

  private void sort(int from, int to, int offset) {
    if (to - from <= MOST_INSERTED) {
      sortFew(from, to, offset);
      return;
    }
    long varying = varyingBits(from, to);
    if (varying == 0) {
      breakTie(from, to, offset);
      return;
    }
    int bits = digitBits(to - from);
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(varying) - bits);
    int mask = (1 << bits) - 1;
    count(from, to, shift, mask);
    move(from, to, shift, mask);
    sortBuckets(from, mask, offset);
  }

  private static int digitBits(int records) {
    return Math.min(WIDEST_DIGIT, Integer.SIZE - Integer.numberOfLeadingZeros(records));
  }

  private void load(int from, int to, int offset) {
    for (int i = from; i < to; i++) {
      words[i] = Records.keyWord(pages[page(pointers[i])], offset(pointers[i]), offset);
    }
    unsorted.push(new Range(from, to, offset));
  }

  private long varyingBits(int from, int to) {
    long first = words[from];
    long varying = 0;
    for (int i = from; i < to; i++) {
      varying |= words[i] ^ first;
    }
    return varying;
  }

  /** Leaves the start of each digit's bucket in {@link #buckets}. */
  private void count(int from, int to, int shift, int mask) {
    Arrays.fill(buckets, 0, mask + 1, 0);
    for (int i = from; i < to; i++) {
      buckets[(int) (words[i] >>> shift) & mask]++;
    }
    for (int digit = 0, start = from; digit <= mask; digit++) {
      int size = buckets[digit];
      buckets[digit] = start;
      start += size;
    }
  }

  /** Moves each record to its bucket, which leaves the buckets' ends in {@link #buckets}. */
  private void move(int from, int to, int shift, int mask) {
    for (int i = from; i < to; i++) {
      int place = buckets[(int) (words[i] >>> shift) & mask]++;
      movedWords[place] = words[i];
      movedPointers[place] = pointers[i];
    }
    System.arraycopy(movedWords, from, words, from, to - from);
    System.arraycopy(movedPointers, from, pointers, from, to - from);
  }

  private void sortBuckets(int from, int mask, int offset) {
    for (int digit = 0; digit <= mask; digit++) {
      int to = buckets[digit];
      if (to - from > 1) {
        unsorted.push(new Range(from, to, offset));
      }
      from = to;
    }
  }

  private void sortFew(int from, int to, int offset) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      long pointer = pointers[i];
      int place = i;
      for (; place > from && Long.compareUnsigned(words[place - 1], word) > 0; place--) {
        words[place] = words[place - 1];
        pointers[place] = pointers[place - 1];
      }
      words[place] = word;
      pointers[place] = pointer;
    }
    for (int end = from + 1; end <= to; end++) {
      if (end == to || words[end] != words[from]) {
        if (end - from > 1) {
          breakTie(from, end, offset);
        }
        from = end;
      }
    }
  }

  /** No key is a prefix of another, so if one of these ends within its word, all are equal. */
  private void breakTie(int from, int to, int offset) {
    int next = offset + Long.BYTES;
    if (Records.keyLength(pages[page(pointers[from])], offset(pointers[from])) > next) {
      load(from, to, next);
    }
  }
}
