/** The {@code lookup} transform, which adds fields from the matching row of a second input. */
@NullMarked
package dev.millrace.transforms.lookup;

import org.jspecify.annotations.NullMarked;
