/** Hop's types and format masks, and the native expressions that convert as Hop does. */
@NullMarked
package dev.millrace.hop.value;

import org.jspecify.annotations.NullMarked;
