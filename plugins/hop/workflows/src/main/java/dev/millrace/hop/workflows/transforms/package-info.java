/** Translates the transforms that run other files, or hand variables and rows between them. */
@NullMarked
package dev.millrace.hop.workflows.transforms;

import org.jspecify.annotations.NullMarked;
