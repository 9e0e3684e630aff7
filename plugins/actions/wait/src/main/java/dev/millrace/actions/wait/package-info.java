/** The action that lets time pass. */
@NullMarked
package dev.millrace.actions.wait;

import org.jspecify.annotations.NullMarked;
