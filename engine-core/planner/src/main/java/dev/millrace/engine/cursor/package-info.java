/**
 * Tells a source's new rows by a field that rises. It remembers the rows near the position, so that
 * ties and late commits are taken once.
 */
@NullMarked
package dev.millrace.engine.cursor;

import org.jspecify.annotations.NullMarked;
