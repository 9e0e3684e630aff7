package dev.millrace.libraries.parquet.reading;

/** Values that each follow their length. */
record PlainBytes(PageBytes page) implements PageValues {
  @Override
  public void read(int count, StoredValues into) {
    int[] offsets = into.offsets();
    int first = into.count();
    int from = page.take(0);
    for (int i = first; i < first + count; i++) {
      int length = page.int32();
      page.take(length);
      offsets[i + 1] = Math.addExact(offsets[i], length);
    }
    copy(from, into.bytesFor(offsets[first + count]), offsets, first, first + count);
    into.addedValues(count, offsets[first + count] - offsets[first]);
  }

  private void copy(int from, byte[] target, int[] offsets, int first, int end) {
    for (int i = first, at = from; i < end; i++) {
      int length = offsets[i + 1] - offsets[i];
      System.arraycopy(page.array, at + Integer.BYTES, target, offsets[i], length);
      at += Integer.BYTES + length;
    }
  }

  @Override
  public void skip(int count) {
    for (int i = 0; i < count; i++) {
      page.take(page.int32());
    }
  }

  @Override
  public int fitting(int count, long bytes) {
    if (page.remaining() <= bytes) {
      return count;
    }
    PageBytes ahead = page.copy();
    int fitting = 0;
    long total = 0;
    // The count may include nulls, and so pass the last value.
    for (; fitting < count && total <= bytes && ahead.remaining() >= Integer.BYTES; fitting++) {
      int length = ahead.int32();
      if (length < 0 || length > ahead.remaining()) {
        return fitting + 1;
      }
      ahead.take(length);
      total += length;
    }
    return total <= bytes ? count : fitting;
  }
}
