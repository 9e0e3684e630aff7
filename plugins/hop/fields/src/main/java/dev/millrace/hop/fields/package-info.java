/**
 * What the translators of Hop's transforms that compute fields share. Each subpackage has those of
 * one subject.
 */
@NullMarked
package dev.millrace.hop.fields;

import org.jspecify.annotations.NullMarked;
