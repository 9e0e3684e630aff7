/** The transform {@code table-input}, which streams the result of a query. */
@NullMarked
package dev.millrace.transforms.tableinput;

import org.jspecify.annotations.NullMarked;
