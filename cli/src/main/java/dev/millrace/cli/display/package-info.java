/**
 * What a user sees of a run: a live table or occasional lines while it goes, and a summary at its
 * end.
 */
@NullMarked
package dev.millrace.cli.display;

import org.jspecify.annotations.NullMarked;
