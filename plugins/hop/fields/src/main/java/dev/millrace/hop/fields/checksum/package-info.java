/** Hop's checksums of fields. */
@NullMarked
package dev.millrace.hop.fields.checksum;

import org.jspecify.annotations.NullMarked;
