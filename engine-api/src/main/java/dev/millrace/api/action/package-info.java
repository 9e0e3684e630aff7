/** Actions, the steps of a workflow. They run one at a time, and each commits on its own. */
@NullMarked
package dev.millrace.api.action;

import org.jspecify.annotations.NullMarked;
