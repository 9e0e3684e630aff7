/**
 * Transforms that add fields whose values do not come from the row: constants, variables, the time
 * and chance.
 */
@NullMarked
package dev.millrace.hop.fields.adding;

import org.jspecify.annotations.NullMarked;
