/** The {@code group} transform. */
@NullMarked
package dev.millrace.transforms.group;

import org.jspecify.annotations.NullMarked;
