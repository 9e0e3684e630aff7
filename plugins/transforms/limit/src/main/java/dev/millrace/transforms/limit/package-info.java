/** The {@code limit} transform, which keeps the first rows and stops what makes the rest. */
@NullMarked
package dev.millrace.transforms.limit;

import org.jspecify.annotations.NullMarked;
