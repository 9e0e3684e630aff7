/**
 * The one meaning of order and equality. Sorting, merging, partitioning and grouping all compare
 * the bytes that {@link dev.millrace.api.key.KeyEncoder} makes.
 */
@NullMarked
package dev.millrace.api.key;

import org.jspecify.annotations.NullMarked;
