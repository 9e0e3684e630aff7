package dev.millrace.libraries.parquet.reading;

/** The rows of a row group from one up to, and not including, another. */
record RowRange(long from, long to) {}
