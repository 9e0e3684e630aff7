/**
 * What the file outputs share: the settings that say where to write, and one file for each value of
 * a field.
 */
@NullMarked
package dev.millrace.libraries.outputs;

import org.jspecify.annotations.NullMarked;
