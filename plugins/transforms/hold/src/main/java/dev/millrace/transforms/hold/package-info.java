/** The {@code hold} transform, which makes one part of a pipeline wait for another. */
@NullMarked
package dev.millrace.transforms.hold;

import org.jspecify.annotations.NullMarked;
