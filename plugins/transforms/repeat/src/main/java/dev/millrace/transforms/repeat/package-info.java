/** The {@code repeat} transform, which gives each row several times. */
@NullMarked
package dev.millrace.transforms.repeat;

import org.jspecify.annotations.NullMarked;
