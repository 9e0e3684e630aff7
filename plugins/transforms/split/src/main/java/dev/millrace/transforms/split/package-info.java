/** The {@code split} transform, which makes a row of each piece of some text. */
@NullMarked
package dev.millrace.transforms.split;

import org.jspecify.annotations.NullMarked;
