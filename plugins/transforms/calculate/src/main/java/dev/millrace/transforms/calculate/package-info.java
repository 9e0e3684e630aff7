/** The {@code calculate} transform. */
@NullMarked
package dev.millrace.transforms.calculate;

import org.jspecify.annotations.NullMarked;
