/** The {@code sequence} transform. */
@NullMarked
package dev.millrace.transforms.sequence;

import org.jspecify.annotations.NullMarked;
