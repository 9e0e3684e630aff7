/** The {@code diff} transform, which tells what changed between two versions of some rows. */
@NullMarked
package dev.millrace.transforms.diff;

import org.jspecify.annotations.NullMarked;
