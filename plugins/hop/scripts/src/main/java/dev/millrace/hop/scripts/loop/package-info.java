/** What Hop's two transforms for scripts share: settings, the loop over rows, and values. */
@NullMarked
package dev.millrace.hop.scripts.loop;

import org.jspecify.annotations.NullMarked;
