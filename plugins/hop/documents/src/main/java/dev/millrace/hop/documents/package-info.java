/** Translates Hop's transforms that list files, read spreadsheets or JSON, and write workbooks. */
@NullMarked
package dev.millrace.hop.documents;

import org.jspecify.annotations.NullMarked;
