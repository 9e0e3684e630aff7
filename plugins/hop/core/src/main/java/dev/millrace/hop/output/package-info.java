/** What the translators of Hop's outputs share: names for files, and rows that make documents. */
@NullMarked
package dev.millrace.hop.output;

import org.jspecify.annotations.NullMarked;
