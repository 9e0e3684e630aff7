/** Hop's Parquet input and output, on the native reader and writer. */
@NullMarked
package dev.millrace.hop.parquet;

import org.jspecify.annotations.NullMarked;
