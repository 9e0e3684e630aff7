/**
 * Hop's MetaInject. Rows and constants become edits of a template's options, through a table of
 * keys, and the edited template is translated like any other file.
 */
@NullMarked
package dev.millrace.hop.inject;

import org.jspecify.annotations.NullMarked;
