/** Translates Hop's transforms that read and write text files. */
@NullMarked
package dev.millrace.hop.files;

import org.jspecify.annotations.NullMarked;
