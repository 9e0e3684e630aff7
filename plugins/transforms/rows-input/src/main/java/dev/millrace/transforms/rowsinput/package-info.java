/** The source of the rows that a pipeline gets from whatever runs it. */
@NullMarked
package dev.millrace.transforms.rowsinput;

import org.jspecify.annotations.NullMarked;
