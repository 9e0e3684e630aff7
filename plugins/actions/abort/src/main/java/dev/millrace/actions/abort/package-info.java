/** The action that fails on purpose. */
@NullMarked
package dev.millrace.actions.abort;

import org.jspecify.annotations.NullMarked;
