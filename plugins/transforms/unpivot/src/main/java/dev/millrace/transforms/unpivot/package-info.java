/** The {@code unpivot} transform, which turns fields into rows. */
@NullMarked
package dev.millrace.transforms.unpivot;

import org.jspecify.annotations.NullMarked;
