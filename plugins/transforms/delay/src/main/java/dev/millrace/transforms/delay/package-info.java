/** The {@code delay} transform. */
@NullMarked
package dev.millrace.transforms.delay;

import org.jspecify.annotations.NullMarked;
