/**
 * JavaScript as Hop runs it: not strict, with Java's objects, and with variables that last. What a
 * script needs is found out before the run.
 */
@NullMarked
package dev.millrace.hop.scripts.rhino;

import org.jspecify.annotations.NullMarked;
