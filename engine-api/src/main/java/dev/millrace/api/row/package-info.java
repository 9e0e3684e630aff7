/**
 * The row interface: one boxed row at a time, for {@link dev.millrace.api.Plan#eachRow}. The engine
 * adapts it to batches.
 */
@NullMarked
package dev.millrace.api.row;

import org.jspecify.annotations.NullMarked;
