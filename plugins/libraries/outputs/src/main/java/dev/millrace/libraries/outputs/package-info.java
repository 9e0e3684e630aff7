/**
 * What the file outputs share: the settings that say where to write, one file for each value of a
 * field, and the printing of figures.
 */
@NullMarked
package dev.millrace.libraries.outputs;

import org.jspecify.annotations.NullMarked;
