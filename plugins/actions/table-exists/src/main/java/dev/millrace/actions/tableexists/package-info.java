/** The action that asks whether a database has a table. */
@NullMarked
package dev.millrace.actions.tableexists;

import org.jspecify.annotations.NullMarked;
