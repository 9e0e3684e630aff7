/** The {@code abort} transform. */
@NullMarked
package dev.millrace.transforms.abort;

import org.jspecify.annotations.NullMarked;
