/** The visual editor: a command that serves its page, and the engine behind it, to one browser. */
@NullMarked
package dev.millrace.studio;

import org.jspecify.annotations.NullMarked;
