/**
 * Writes rows to a table. Copies fit each value to its column, and one writer sends the rows in
 * order, in the fastest way that gives the same table as sending them one by one.
 */
@NullMarked
package dev.millrace.transforms.tableoutput;

import org.jspecify.annotations.NullMarked;
