package dev.millrace.actions.replicate;

import dev.millrace.actions.replicate.SqlType.Family;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Database;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.Sql;
import dev.millrace.libraries.databases.table.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import org.slf4j.LoggerFactory;

/**
 * Connections to the source that all see it as it was at one moment. PostgreSQL can share a
 * snapshot. MariaDB and SQLite cannot without stopping their writers, so there tables take turns at
 * one connection.
 */
final class SourceSnapshot implements AutoCloseable {
  @FunctionalInterface
  interface Reading<T> {
    T run(DatabaseTables reader) throws SQLException;
  }

  final Database database;
  private final Workers workers;
  private final List<Connection> connections = new ArrayList<>();
  private final BlockingQueue<DatabaseTables> free = new LinkedBlockingQueue<>();

  SourceSnapshot(Database database, Workers workers) {
    this.database = database;
    this.workers = workers;
  }

  /** Takes the snapshot, and has each table defined as it is then. */
  void begin(List<TableCopy> tables, int readers, Dialect.Kind target) {
    try {
      DatabaseTables first = connect(target);
      if (first instanceof PostgresTables) {
        share(first, tables, readers, target);
      } else if (first instanceof MariaDbTables) {
        first.execute("start transaction with consistent snapshot");
      } else {
        first.numbers("select count(*) from sqlite_master");
      }
      free.add(first);
    } catch (SQLException e) {
      throw database.failure(e);
    }
    for (TableCopy table : tables) {
      try {
        use(reader -> define(table, reader, target));
      } catch (Failure e) {
        table.fail(e);
      }
    }
  }

  private DatabaseTables connect(Dialect.Kind target) throws SQLException {
    Connection connection = database.connectToRead();
    connections.add(connection);
    workers.onCancel(() -> database.cancel(connection));
    DatabaseTables reader = DatabaseTables.of(database, connection);
    if (reader instanceof PostgresTables postgres) {
      postgres.standardise(target == Dialect.Kind.POSTGRESQL);
      connection.commit();
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    }
    return reader;
  }

  /**
   * A table that is truncated or rewritten looks empty to an older snapshot, so locks come first.
   */
  private void share(DatabaseTables first, List<TableCopy> tables, int readers, Dialect.Kind target)
      throws SQLException {
    String lockable =
        """
        select c.oid::regclass::text from unnest(?::text[]) name, parse_ident(name) parts,
          pg_class c join pg_namespace n on n.oid = relnamespace
        where nspname = parts[1] and relname = parts[2] and relkind in ('r', 'p', 'v')
          and has_schema_privilege(n.oid, 'usage') and has_table_privilege(c.oid, 'select')""";
    Object[] names = tables.stream().map(table -> first.sql(table.source.name())).toArray();
    List<String> locked;
    try (PreparedStatement query = first.connection.prepareStatement(lockable)) {
      query.setArray(1, first.connection.createArrayOf("text", names));
      locked = Sql.list(query.executeQuery(), row -> row.getString(1));
    }
    first.connection.commit();
    String lock = "lock table " + String.join(", ", locked) + " in access share mode";
    first.execute(locked.isEmpty() ? "select" : lock);
    String snapshot = Sql.texts(first.connection, "select pg_export_snapshot()").get(0);
    for (int count = 1; count < readers; count++) {
      try {
        DatabaseTables other = connect(target);
        other.execute("set transaction snapshot '" + snapshot + "'");
        // It must not queue behind somebody who is waiting for the first reader.
        other.execute(locked.isEmpty() ? "select" : lock + " nowait");
        free.add(other);
      } catch (SQLException | Failure e) {
        LoggerFactory.getLogger(SourceSnapshot.class)
            .debug("going on with {} readers: {}", count, database.explain(e));
        close(connections.subList(count, connections.size()));
        break;
      }
    }
  }

  private static TableCopy define(TableCopy table, DatabaseTables reader, Dialect.Kind target)
      throws SQLException {
    TableName name = table.source.name();
    table.define(reader);
    if (reader instanceof MariaDbTables maria && maria.lacksSnapshots(name)) {
      table.notes.add("its engine has no transactions, so it is not read from the snapshot");
    }
    if (!table.options.exclude().isEmpty() && reader.hiddenColumns(name) > 0) {
      table.notes.add("only the columns that the source's user may read are copied");
    }
    boolean isForeign = target != reader.dialect.kind();
    List<ColumnDefinition> columns = new ArrayList<>();
    for (ColumnDefinition column : table.definition().columns()) {
      columns.add(isForeign ? surveyed(table.definition().rows(), column, reader, target) : column);
    }
    table.refine(definition -> definition.with(columns));
    return table;
  }

  /** Looks at the values, where a column's type does not tell which type the target needs. */
  private static ColumnDefinition surveyed(
      String rows, ColumnDefinition column, DatabaseTables reader, Dialect.Kind target)
      throws SQLException {
    if (reader instanceof SqliteTables sqlite && column.type().is(Family.ANY)) {
      return column.typed(sqlite.survey(rows, column));
    }
    // MariaDB's uuid refuses these.
    String odd = "substr(%1$s, 15, 1) >= '8' and substr(%1$s, 20, 2) between '01' and '80'";
    boolean needsText =
        target == Dialect.Kind.MARIADB
            && column.type().is(Family.UUID)
            && reader.hasRow(
                rows, odd.formatted("cast(t." + reader.quote(column.name()) + " as text)"));
    return needsText
        ? column.typed(TypeNames.parse(Dialect.Kind.POSTGRESQL, "character(36)"))
        : column;
  }

  /** Lends a connection, which an error leaves fit for the next table. */
  <T> T use(Reading<T> work) {
    DatabaseTables reader;
    try {
      reader = free.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    try {
      if (!(reader instanceof PostgresTables)) {
        return work.run(reader);
      }
      Savepoint start = reader.connection.setSavepoint();
      try (SavepointEnd unused = () -> end(reader.connection, start)) {
        return work.run(reader);
      }
    } catch (SQLException e) {
      throw database.failure(e);
    } finally {
      free.add(reader);
    }
  }

  private interface SavepointEnd extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }

  private static void end(Connection connection, Savepoint start) throws SQLException {
    // A COPY that was stopped still has the connection.
    Workers.checkCancelled();
    connection.rollback(start);
    connection.releaseSavepoint(start);
  }

  @Override
  public void close() {
    close(connections);
  }

  private void close(List<Connection> some) {
    for (Connection connection : some) {
      try {
        connection.close();
      } catch (SQLException lost) {
        LoggerFactory.getLogger(SourceSnapshot.class).debug("closing: {}", database.explain(lost));
      }
    }
    some.clear();
  }
}
