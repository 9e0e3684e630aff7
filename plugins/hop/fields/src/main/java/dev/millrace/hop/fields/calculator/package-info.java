/** Hop's calculator: its kinds of calculation by subject, and the functions that they need. */
@NullMarked
package dev.millrace.hop.fields.calculator;

import org.jspecify.annotations.NullMarked;
