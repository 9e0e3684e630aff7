/** Transforms that choose a value: in place of a null, from a list, or by a range. */
@NullMarked
package dev.millrace.hop.fields.choosing;

import org.jspecify.annotations.NullMarked;
