/**
 * The extension point for Hop's transforms, and what a translator builds with: rows, from which
 * each native transform leads to the next.
 */
@NullMarked
package dev.millrace.hop.transform;

import org.jspecify.annotations.NullMarked;
