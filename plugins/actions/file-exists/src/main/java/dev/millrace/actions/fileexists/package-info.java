/** The action that tests for a file, or waits until one has arrived. */
@NullMarked
package dev.millrace.actions.fileexists;

import org.jspecify.annotations.NullMarked;
