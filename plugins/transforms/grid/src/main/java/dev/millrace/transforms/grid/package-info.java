/** The {@code grid} transform, a source of rows that are written in the pipeline file. */
@NullMarked
package dev.millrace.transforms.grid;

import org.jspecify.annotations.NullMarked;
