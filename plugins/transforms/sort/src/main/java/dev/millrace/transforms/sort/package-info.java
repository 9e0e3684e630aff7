/**
 * The {@code sort} transform. Rows are packed into records, sorted by their key bytes in memory,
 * written to disk in sorted runs when memory is short, and unpacked into batches.
 */
@NullMarked
package dev.millrace.transforms.sort;

import org.jspecify.annotations.NullMarked;
