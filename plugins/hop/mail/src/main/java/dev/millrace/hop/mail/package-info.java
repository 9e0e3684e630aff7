/** Hop's Mail action, on the native {@code mail}. */
@NullMarked
package dev.millrace.hop.mail;

import org.jspecify.annotations.NullMarked;
