package dev.millrace.libraries.databases;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Something to do on a connection, which it neither closes nor commits.
 *
 * @param <T> the result
 */
@FunctionalInterface
public interface SqlWork<T extends @Nullable Object> {
  /** Does it. */
  T run(Connection connection) throws SQLException;
}
