/** Runs the user's statements in the transaction that the run has on a database. */
@NullMarked
package dev.millrace.transforms.sql;

import org.jspecify.annotations.NullMarked;
