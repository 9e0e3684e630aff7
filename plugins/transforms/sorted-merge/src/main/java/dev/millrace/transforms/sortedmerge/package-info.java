/**
 * The {@code sorted-merge} transform. One serial step compares keys and picks rows; the copies
 * gather the picked rows into batches.
 */
@NullMarked
package dev.millrace.transforms.sortedmerge;

import org.jspecify.annotations.NullMarked;
