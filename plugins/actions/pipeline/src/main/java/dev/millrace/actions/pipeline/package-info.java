/** The action that runs a pipeline. */
@NullMarked
package dev.millrace.actions.pipeline;

import org.jspecify.annotations.NullMarked;
