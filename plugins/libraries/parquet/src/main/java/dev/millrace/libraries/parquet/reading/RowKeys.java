package dev.millrace.libraries.parquet.reading;

/** Some rows as keys of a dictionary. They are good until the next column is read. */
record RowKeys(Dictionary dictionary, StoredValues rows) {}
