package dev.millrace.libraries.parquet.reading;

/** Values of one length, end to end. */
record FixedBytes(PageBytes page, int width) implements PageValues {
  @Override
  public void read(int count, StoredValues into) {
    int start = page.take((long) count * width);
    int[] offsets = into.offsets();
    int first = into.count();
    int at = offsets[first];
    int length = count * width;
    System.arraycopy(page.array, start, into.bytesFor((long) at + length), at, length);
    for (int i = 1; i <= count; i++) {
      offsets[first + i] = at + i * width;
    }
    into.addedValues(count, length);
  }

  @Override
  public void skip(int count) {
    page.take((long) count * width);
  }

  @Override
  public int fitting(int count, long bytes) {
    return (int) Math.min(count, 1 + bytes / width);
  }
}
