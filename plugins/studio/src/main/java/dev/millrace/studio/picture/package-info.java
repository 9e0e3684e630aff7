/** Where boxes stand, for the page and for SVG alike, and the SVG itself. */
@NullMarked
package dev.millrace.studio.picture;

import org.jspecify.annotations.NullMarked;
