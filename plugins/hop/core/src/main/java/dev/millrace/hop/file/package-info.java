/** Reads Hop's XML and JSON, and refuses any option in them that nothing has asked for. */
@NullMarked
package dev.millrace.hop.file;

import org.jspecify.annotations.NullMarked;
