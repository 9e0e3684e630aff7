package dev.millrace.libraries.parquet.reading;

/** Booleans, as 1 and 0. */
record Booleans(Runs runs) implements PageValues {
  @Override
  public void read(int count, StoredValues into) {
    long[] numbers = into.numbers();
    for (int i = into.count(), end = i + count; i < end; i++) {
      numbers[i] = Math.min(1, runs.next());
    }
    into.addedValues(count, 0);
  }

  @Override
  public void skip(int count) {
    runs.skip(count);
  }
}
