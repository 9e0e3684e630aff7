/** Transforms that join, split and change text, and the functions that do so in Hop's way. */
@NullMarked
package dev.millrace.hop.fields.text;

import org.jspecify.annotations.NullMarked;
