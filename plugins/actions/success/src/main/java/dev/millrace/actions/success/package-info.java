/** The action that says a failure has been dealt with. */
@NullMarked
package dev.millrace.actions.success;

import org.jspecify.annotations.NullMarked;
