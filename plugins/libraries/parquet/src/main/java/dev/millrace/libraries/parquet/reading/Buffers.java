package dev.millrace.libraries.parquet.reading;

import dev.millrace.libraries.formats.Words;
import dev.millrace.libraries.parquet.Decompressor;
import java.util.ArrayList;
import java.util.List;

/** The arrays and the decompressor that one copy uses again from one page to the next. */
final class Buffers {
  private static final int MOST_KEPT = 16 << 20;

  final Decompressor decompressor = new Decompressor();

  /** For a page as it is in the file. */
  final Bytes packed = new Bytes();

  // What these hold is good until the next column is read.
  final Ints keys = new Ints();
  final Ints levels = new Ints();
  final Ints places = new Ints();

  private final List<Bytes> pages = new ArrayList<>();
  private int pagesInUse;

  /** Returns room for the current page of one more leaf. */
  Bytes forLeaf() {
    if (pagesInUse == pages.size()) {
      pages.add(new Bytes());
    }
    return pages.get(pagesInUse++);
  }

  /** Takes back what the leaves of a row group have had. */
  void release() {
    pagesInUse = 0;
    // A large page must not stay in memory beside those of other columns in a later group.
    long kept = 0;
    for (Bytes page : pages) {
      kept += page.array.length;
      if (kept > MOST_KEPT) {
        page.array = Bytes.NONE;
      }
    }
  }

  /** An array of bytes that grows. */
  static final class Bytes {
    private static final byte[] NONE = {};

    private byte[] array = NONE;

    /** Returns an array with room for some bytes, and {@link Words#SLACK}. */
    byte[] of(int length) {
      if (length > array.length - Words.SLACK) {
        // The old one can then be collected to make room.
        array = NONE;
        array = new byte[Math.addExact(length, Math.min(length / 16, 1 << 16) + Words.SLACK)];
      }
      return array;
    }
  }

  /** An array of integers that grows. */
  static final class Ints {
    private int[] array = {};

    int[] of(int length) {
      if (length > array.length) {
        array = new int[Math.max(length, 2 * array.length)];
      }
      return array;
    }
  }
}
