/** The action that runs another workflow. */
@NullMarked
package dev.millrace.actions.workflow;

import org.jspecify.annotations.NullMarked;
