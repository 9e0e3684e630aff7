/** Translators for Hop's Java expressions and scripts. */
@NullMarked
package dev.millrace.hop.scripts;

import org.jspecify.annotations.NullMarked;
