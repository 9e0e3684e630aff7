/** Translators for Hop's XML transforms. */
@NullMarked
package dev.millrace.hop.xml;

import org.jspecify.annotations.NullMarked;
