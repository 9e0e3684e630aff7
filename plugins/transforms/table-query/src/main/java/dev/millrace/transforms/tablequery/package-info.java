/** The transform that runs a query for each row, and adds what it finds. */
@NullMarked
package dev.millrace.transforms.tablequery;

import org.jspecify.annotations.NullMarked;
