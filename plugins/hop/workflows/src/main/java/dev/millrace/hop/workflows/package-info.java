/** Reads a Hop workflow, and turns its hops into the routes of a native one. */
@NullMarked
package dev.millrace.hop.workflows;

import org.jspecify.annotations.NullMarked;
