/** The {@code generate} transform. */
@NullMarked
package dev.millrace.transforms.generate;

import org.jspecify.annotations.NullMarked;
