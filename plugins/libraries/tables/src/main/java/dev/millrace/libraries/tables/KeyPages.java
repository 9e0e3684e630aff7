package dev.millrace.libraries.tables;

import dev.millrace.api.key.KeyEncoder;
import java.util.ArrayList;
import java.util.List;

/** Keys that are too long for a word, end to end in pages. An address is always negative. */
final class KeyPages {
  private static final int SMALLEST_PAGE = 256;
  private static final int LARGEST_PAGE = 128 * 1024;

  private final List<byte[]> pages = new ArrayList<>();
  private byte[] page = new byte[0];
  private int used;

  /** Returns the bytes that adding a key would allocate. */
  int growthFor(int length) {
    // Keys are compared a word at a time, which reads beyond the last one.
    int room = length + Long.BYTES;
    return room <= page.length - used
        ? 0
        : Math.max(room, (int) Math.min(LARGEST_PAGE, Math.max(SMALLEST_PAGE, 2L * page.length)));
  }

  long add(byte[] data, int start, int length) {
    int growth = growthFor(length);
    if (growth > 0) {
      page = new byte[growth];
      pages.add(page);
      used = 0;
    }
    System.arraycopy(data, start, page, used, length);
    long address = Long.MIN_VALUE | ((long) (pages.size() - 1) << Integer.SIZE) | used;
    used += length;
    return address;
  }

  boolean holds(long address, byte[] data, int start, int length) {
    // No key is a prefix of another, so two keys differ before the shorter one ends.
    byte[] stored = pages.get((int) (address >>> Integer.SIZE) & Integer.MAX_VALUE);
    return KeyEncoder.compare(stored, (int) address, length, data, start, length) == 0;
  }
}
