/** The {@code dummy} transform. */
@NullMarked
package dev.millrace.transforms.dummy;

import org.jspecify.annotations.NullMarked;
