/** Finds a table by the name that a user gave, and describes it from the database's catalog. */
@NullMarked
package dev.millrace.libraries.databases.table;

import org.jspecify.annotations.NullMarked;
