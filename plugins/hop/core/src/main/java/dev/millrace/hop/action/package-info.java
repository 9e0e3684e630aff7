/** The extension point for Hop's workflow actions. */
@NullMarked
package dev.millrace.hop.action;

import org.jspecify.annotations.NullMarked;
