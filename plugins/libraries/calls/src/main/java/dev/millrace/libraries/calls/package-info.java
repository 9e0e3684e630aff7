/**
 * Runs a file once for each row: how fields become parameters, for the action and the transform.
 */
@NullMarked
package dev.millrace.libraries.calls;

import org.jspecify.annotations.NullMarked;
