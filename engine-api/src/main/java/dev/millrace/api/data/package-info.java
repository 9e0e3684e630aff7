/**
 * Values, fields, and the immutable batches of columns in which rows travel. A method that returns
 * a column or batch with other rows copies them; one that only adds or picks columns shares them.
 */
@NullMarked
package dev.millrace.api.data;

import org.jspecify.annotations.NullMarked;
