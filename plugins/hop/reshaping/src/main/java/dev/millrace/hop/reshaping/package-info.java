/**
 * Translators for Hop's transforms that change how many rows there are, look at the rows around
 * one, or hold rows back.
 */
@NullMarked
package dev.millrace.hop.reshaping;

import org.jspecify.annotations.NullMarked;
