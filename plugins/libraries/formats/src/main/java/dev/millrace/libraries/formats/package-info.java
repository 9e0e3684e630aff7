/**
 * Reads values from text, writes them as text, and converts them between types, all strictly.
 * {@link dev.millrace.libraries.formats.Conversion} is the way in; {@link
 * dev.millrace.libraries.formats.Parser} serves a source that has bytes of its own.
 */
@NullMarked
package dev.millrace.libraries.formats;

import org.jspecify.annotations.NullMarked;
