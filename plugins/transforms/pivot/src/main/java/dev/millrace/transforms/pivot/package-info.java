/** The {@code pivot} transform. */
@NullMarked
package dev.millrace.transforms.pivot;

import org.jspecify.annotations.NullMarked;
