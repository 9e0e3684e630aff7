/**
 * Writes Parquet files. Copies turn values into the form in which they are stored, and one writer
 * cuts them into row groups and pages.
 */
@NullMarked
package dev.millrace.transforms.parquetoutput;

import org.jspecify.annotations.NullMarked;
