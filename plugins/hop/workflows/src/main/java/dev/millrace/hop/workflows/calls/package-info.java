/** What the actions and the transforms that run other Hop files have in common. */
@NullMarked
package dev.millrace.hop.workflows.calls;

import org.jspecify.annotations.NullMarked;
