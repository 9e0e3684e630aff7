package dev.millrace.api;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionPoint;

/**
 * A kind of named connection, so that an editor can offer a form for it and test it. Register it
 * with {@link ExtensionOf}. An interrupt should end any wait, and no message holds a secret.
 *
 * @param <R> the record that plugins give to {@link Surroundings#connection}
 */
public interface ConnectionType<R extends Record> extends ExtensionPoint {
  /**
   * A table or a view.
   *
   * @param name as a setting names it
   */
  record ListedTable(String name, @Nullable String schema, boolean view) {}

  /** A column, with the database's own name for its type. */
  record ListedColumn(String name, String type) {}

  /** Returns the record that such a connection is bound to. */
  Class<R> settings();

  /** Returns whether a connection with some {@code url} is of this kind. */
  boolean takes(String url);

  /** Connects and logs in, changes nothing, and returns a sentence about what has answered. */
  String test(R settings, Surroundings surroundings) throws Exception;

  /** Returns the tables that the login can see. */
  default List<ListedTable> tables(R settings) {
    throw new Refusal("this connection is no database, so it has no tables");
  }

  /** Returns the columns of one of the {@link #tables}. */
  default List<ListedColumn> columns(R settings, String table) {
    throw new Refusal("this connection is no database, so it has no tables");
  }
}
