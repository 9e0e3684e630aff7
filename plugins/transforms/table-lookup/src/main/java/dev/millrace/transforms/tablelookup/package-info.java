/**
 * The transform {@code table-lookup}, which adds fields from the matching row of a database's
 * table.
 */
@NullMarked
package dev.millrace.transforms.tablelookup;

import org.jspecify.annotations.NullMarked;
