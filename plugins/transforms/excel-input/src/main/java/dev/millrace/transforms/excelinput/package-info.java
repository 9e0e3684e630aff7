/**
 * Reads a sheet of a workbook. A {@code Workbook} gives rows of cells, a {@code Table} says where
 * the header and the fields are, and a {@code FieldParser} turns cells into values.
 */
@NullMarked
package dev.millrace.transforms.excelinput;

import org.jspecify.annotations.NullMarked;
