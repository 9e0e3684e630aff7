/**
 * How all of Hop's readers find, open and describe files, in any storage. A reader adds only its
 * parsing.
 */
@NullMarked
package dev.millrace.hop.input;

import org.jspecify.annotations.NullMarked;
