/** The {@code select} transform, which picks, drops, renames and converts fields. */
@NullMarked
package dev.millrace.transforms.select;

import org.jspecify.annotations.NullMarked;
