/** The transform that hands rows to whatever runs the pipeline. */
@NullMarked
package dev.millrace.transforms.rowsoutput;

import org.jspecify.annotations.NullMarked;
