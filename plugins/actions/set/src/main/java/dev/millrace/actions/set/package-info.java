/** The action that gives parameters to later actions. */
@NullMarked
package dev.millrace.actions.set;

import org.jspecify.annotations.NullMarked;
