/**
 * The command {@code hop-run}: Hop's flags, and the variables that its configuration gives a run.
 */
@NullMarked
package dev.millrace.hop.projects.run;

import org.jspecify.annotations.NullMarked;
