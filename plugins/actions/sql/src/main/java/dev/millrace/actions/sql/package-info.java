/** The action {@code sql}, which runs statements on a database and commits them. */
@NullMarked
package dev.millrace.actions.sql;

import org.jspecify.annotations.NullMarked;
