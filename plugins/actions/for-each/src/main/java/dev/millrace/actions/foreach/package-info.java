/** The action that runs a file once for each row of an earlier action. */
@NullMarked
package dev.millrace.actions.foreach;

import org.jspecify.annotations.NullMarked;
