/**
 * The commands. Rows go to standard output; progress, metrics and messages go to standard error.
 */
@NullMarked
package dev.millrace.cli;

import org.jspecify.annotations.NullMarked;
