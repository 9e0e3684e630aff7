/**
 * Reads Parquet files. A row group is a split, and each of its columns is decoded a page at a time.
 */
@NullMarked
package dev.millrace.transforms.parquetinput;

import org.jspecify.annotations.NullMarked;
