/** The {@code unique} transform, which keeps the first row of each key. */
@NullMarked
package dev.millrace.transforms.unique;

import org.jspecify.annotations.NullMarked;
