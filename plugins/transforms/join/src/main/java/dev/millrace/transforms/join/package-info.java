/** The {@code join} transform, which pairs the rows of two inputs that have equal keys. */
@NullMarked
package dev.millrace.transforms.join;

import org.jspecify.annotations.NullMarked;
