/**
 * Transforms that read files by Hop's rules, which differ from the native ones in which rows there
 * are and in how each value is converted.
 */
@NullMarked
package dev.millrace.hop.documents.read;

import org.jspecify.annotations.NullMarked;
