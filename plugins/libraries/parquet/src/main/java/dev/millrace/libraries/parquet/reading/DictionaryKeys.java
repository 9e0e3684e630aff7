package dev.millrace.libraries.parquet.reading;

/** Values as their places in a dictionary. */
record DictionaryKeys(Runs runs, Dictionary dictionary) implements PageValues {
  DictionaryKeys copy() {
    return new DictionaryKeys(runs.copy(), dictionary);
  }

  @Override
  public void read(int count, StoredValues into) {
    runs.read(count, into.keys(), into.count());
    added(count, into);
  }

  @Override
  public void pick(Selection places, StoredValues into) {
    runs.read(places, into.keys(), into.count());
    added(places.size(), into);
  }

  private void added(int count, StoredValues into) {
    into.addedValues(count, dictionary.check(into.keys(), into.count(), into.count() + count));
  }

  @Override
  public void skip(int count) {
    runs.skip(count);
  }

  @Override
  public int fitting(int count, long bytes) {
    return dictionary.fitting(count, bytes);
  }
}
