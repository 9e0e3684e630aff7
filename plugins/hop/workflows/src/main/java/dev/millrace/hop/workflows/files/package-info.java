/** Hop's actions on files and its shell, and the file names that a result carries. */
@NullMarked
package dev.millrace.hop.workflows.files;

import org.jspecify.annotations.NullMarked;
