/**
 * What script transforms share, whatever their language: the loop over rows, the checks on results,
 * and the state of each key.
 */
@NullMarked
package dev.millrace.libraries.scripts;

import org.jspecify.annotations.NullMarked;
