/** The action {@code if}, which branches on an expression. */
@NullMarked
package dev.millrace.actions.condition;

import org.jspecify.annotations.NullMarked;
