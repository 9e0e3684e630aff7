package dev.millrace.libraries.databases;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Makes a session's tables, and keeps those that a rollback would leave, so that a failure drops
 * them. Those have a connection of their own, since on the session's they would commit its rows.
 */
final class MadeTables {
  private static final int PATIENCE_SECONDS = 10;

  private final Database database;
  private final Set<String> guards = new LinkedHashSet<>();
  private final Deque<String> tables = new ArrayDeque<>();
  private @Nullable Connection aside;

  MadeTables(Database database) {
    this.database = database;
  }

  /**
   * Notes a lock of MariaDB to hold while there may be tables to drop. The session's own end with
   * its connection, and the next run must not start on a table that is about to go.
   */
  synchronized void guardWith(String lock) {
    guards.add(lock);
  }

  /** See {@link Session#define}. */
  void define(Session session, SqlWork<Optional<Session.Definition>> work) {
    session.withoutTransaction(
        open -> {
          Optional<Session.Definition> wanted = work.run(open);
          if (wanted.isPresent() && database.file() != null) {
            // Another run may make it while this one waits for SQLite's lock.
            return session.write(begun -> make(session, begun, work.run(begun)));
          }
          return make(session, open, wanted);
        });
  }

  private int make(Session session, Connection open, Optional<Session.Definition> wanted)
      throws SQLException {
    if (wanted.isEmpty()) {
      return 0;
    }
    Session.Definition table = wanted.get();
    if (database.dialect().rollsBackDefinitions(open)) {
      return session.write(
          same -> {
            TablePositions.forget(table.name(), database, same);
            return Sql.execute(same, table.create());
          });
    }
    TablePositions.forget(table.name(), database, open);
    return makeAside(table);
  }

  private synchronized int makeAside(Session.Definition table) throws SQLException {
    Connection open = connected();
    for (String guard : guards) {
      Sql.texts(open, "select get_lock(?, 0)", guard);
    }
    int changed = Sql.execute(open, table.create());
    tables.push(table.name());
    return changed;
  }

  private Connection connected() throws SQLException {
    if (aside == null || !aside.isValid(PATIENCE_SECONDS)) {
      disconnect();
      aside = database.connect(false);
    }
    return aside;
  }

  synchronized void keep() {
    tables.clear();
    disconnect();
  }

  /** Drops them, unless they have rows: a commit that was cut off may have happened. */
  synchronized void drop() throws SQLException {
    try {
      while (!tables.isEmpty()) {
        String table = tables.pop();
        Connection open = connected();
        if (Sql.texts(open, "select count(*) from " + table).contains("0")) {
          Sql.execute(open, "drop table " + table);
        }
      }
    } finally {
      disconnect();
    }
  }

  private void disconnect() {
    try (Connection unused = aside) {
      aside = null;
    } catch (SQLException lost) {
      LoggerFactory.getLogger(MadeTables.class).debug("closing: {}", database.explain(lost));
    }
  }
}
