package dev.millrace.transforms.csvoutput;

/**
 * Rows as UTF-8, each with its line end.
 *
 * @param endsInSeparators whether the last row is nothing but separators
 */
record Chunk(byte[] bytes, boolean endsInSeparators) {}
