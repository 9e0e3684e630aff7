/**
 * Reads Parquet files. A row group is a split, and each of its columns is decoded a page at a time.
 */
@NullMarked
package dev.millrace.libraries.parquet.reading;

import org.jspecify.annotations.NullMarked;
