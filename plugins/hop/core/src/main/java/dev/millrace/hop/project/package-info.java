/** What surrounds a Hop file: its variables, its project, and that project's metadata. */
@NullMarked
package dev.millrace.hop.project;

import org.jspecify.annotations.NullMarked;
