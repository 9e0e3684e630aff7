/** The {@code filter} transform. */
@NullMarked
package dev.millrace.transforms.filter;

import org.jspecify.annotations.NullMarked;
