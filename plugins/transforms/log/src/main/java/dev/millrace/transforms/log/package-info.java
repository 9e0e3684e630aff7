/** The {@code log} transform, which shows the rows that pass through it. */
@NullMarked
package dev.millrace.transforms.log;

import org.jspecify.annotations.NullMarked;
