/** The transform that reads Parquet files, with the reader in the library {@code parquet}. */
@NullMarked
package dev.millrace.transforms.parquetinput;

import org.jspecify.annotations.NullMarked;
