/** The translators of the transforms that make rows from nothing, or only pass them on. */
@NullMarked
package dev.millrace.hop.basics;

import org.jspecify.annotations.NullMarked;
