package dev.millrace.libraries.parquet.reading;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Values that follow a list of all their lengths. A list before that may say how many first bytes
 * each shares with the one before it, and those are then left out.
 */
final class DeltaBytes implements PageValues {
  private final PageBytes page;
  private final long @Nullable [] prefixes;
  private final long[] suffixes;
  private int next;
  private byte[] last = {};
  private int lastLength;

  DeltaBytes(PageBytes page, int entries, boolean sharesPrefixes) {
    this.page = page;
    prefixes = sharesPrefixes ? DeltaNumbers.all(page, entries) : null;
    suffixes = DeltaNumbers.all(page, entries);
  }

  private long length(int index) {
    return suffixes[index] + (prefixes == null ? 0 : prefixes[index]);
  }

  @Override
  public void read(int count, StoredValues into) {
    int[] offsets = into.offsets();
    int first = into.count();
    for (int i = 0; i < count; i++) {
      offsets[first + i + 1] = Math.toIntExact(offsets[first + i] + checkedLength(next + i));
    }
    int length = offsets[first + count] - offsets[first];
    if (prefixes == null) {
      int start = page.take(length);
      System.arraycopy(
          page.array, start, into.bytesFor(offsets[first + count]), offsets[first], length);
      next += count;
    } else {
      byte[] target = into.bytesFor(offsets[first + count]);
      for (int i = first; i < first + count; i++) {
        advance(prefixes);
        System.arraycopy(last, 0, target, offsets[i], lastLength);
      }
    }
    into.addedValues(count, length);
  }

  private long checkedLength(int index) {
    Objects.checkIndex(suffixes[index], page.remaining() + 1L);
    if (prefixes != null) {
      Objects.checkIndex(prefixes[index], index == 0 ? 1 : length(index - 1) + 1);
    }
    return length(index);
  }

  @Override
  public void skip(int count) {
    for (int i = 0; i < count; i++) {
      if (prefixes == null) {
        page.take(suffixes[next++]);
      } else {
        advance(prefixes);
      }
    }
  }

  private void advance(long[] shared) {
    int prefix = Objects.checkIndex((int) shared[next], lastLength + 1);
    int suffix = (int) suffixes[next++];
    int start = page.take(suffix);
    lastLength = prefix + suffix;
    if (lastLength > last.length) {
      last = Arrays.copyOf(last, Math.max(lastLength, 2 * last.length));
    }
    System.arraycopy(page.array, start, last, prefix, suffix);
  }

  @Override
  public int fitting(int count, long bytes) {
    long total = 0;
    for (int i = 0; i < count && next + i < suffixes.length; i++) {
      total += length(next + i);
      if (total > bytes) {
        return i + 1;
      }
    }
    return count;
  }
}
