/**
 * The transforms that read lines and values as Hop does, where no native one gives the same rows.
 */
@NullMarked
package dev.millrace.hop.files.reading;

import org.jspecify.annotations.NullMarked;
