/** Groovy for Hop's Script transform. Only a file that has such a script loads it. */
@NullMarked
package dev.millrace.hop.groovy;

import org.jspecify.annotations.NullMarked;
