/**
 * Writes a workbook of one sheet. Copies turn values into cells, one writer streams them through
 * fastexcel to a temporary file, and that is repacked into the output.
 */
@NullMarked
package dev.millrace.transforms.exceloutput;

import org.jspecify.annotations.NullMarked;
