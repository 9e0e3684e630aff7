/**
 * Reaches databases over JDBC. A transform plans with an {@link
 * dev.millrace.libraries.databases.Access}, and runs in the one {@link
 * dev.millrace.libraries.databases.Session} that the run has on that database.
 */
@NullMarked
package dev.millrace.libraries.databases;

import org.jspecify.annotations.NullMarked;
