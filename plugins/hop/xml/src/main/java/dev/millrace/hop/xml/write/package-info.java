/**
 * Hop's transforms that make XML. Expressions spell each row's markup, and native transforms gather
 * that in fields or in files.
 */
@NullMarked
package dev.millrace.hop.xml.write;

import org.jspecify.annotations.NullMarked;
