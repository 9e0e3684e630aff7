/** The {@code switch} transform. */
@NullMarked
package dev.millrace.transforms.switching;

import org.jspecify.annotations.NullMarked;
