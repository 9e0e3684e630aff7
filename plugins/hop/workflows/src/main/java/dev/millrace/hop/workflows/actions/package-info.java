/** Translates the actions that steer a workflow, run other files, and look after files. */
@NullMarked
package dev.millrace.hop.workflows.actions;

import org.jspecify.annotations.NullMarked;
