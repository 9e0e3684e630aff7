/** The action that shows a message. */
@NullMarked
package dev.millrace.actions.log;

import org.jspecify.annotations.NullMarked;
