/** The {@code append} transform, which gives its hops one after the other. */
@NullMarked
package dev.millrace.transforms.append;

import org.jspecify.annotations.NullMarked;
