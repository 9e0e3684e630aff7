package dev.millrace.actions.replicate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.data.Type;
import dev.millrace.libraries.databases.Database;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.Sql;
import dev.millrace.libraries.databases.table.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What copying whole tables needs of a connection, beyond its {@link Dialect}: declarations, rows
 * in bulk, and changes to a table. In the statements that compare, {@code t} is the table and
 * {@code s} holds the source's rows.
 */
abstract sealed class DatabaseTables permits PostgresTables, MariaDbTables, SqliteTables {
  /** Starts the names of the tables and columns that are not yet complete. */
  static final String UNFINISHED = "millrace_new_";

  /**
   * Something that has rows.
   *
   * @param isHome whether the connection finds it without its schema
   * @param isTable false for a view or the like
   * @param root the partitioned table of which it is a part
   */
  record Listed(
      TableName name,
      boolean isHome,
      boolean isTable,
      boolean hasColumns,
      @Nullable TableName root) {
    Listed(TableName name, boolean isTable) {
      this(name, true, isTable, true, null);
    }
  }

  /**
   * A foreign key.
   *
   * @param cascades whether deleting a row of the parent changes the child
   */
  record Reference(TableName child, TableName parent, boolean cascades) {
    static Reference of(ResultSet row) throws SQLException {
      return new Reference(
          new TableName(row.getString(1), row.getString(2)),
          new TableName(row.getString(3), row.getString(4)),
          row.getBoolean(5));
    }
  }

  /** A foreign key, with its columns in order. */
  record ForeignKey(
      String name,
      TableName child,
      TableName parent,
      List<String> childColumns,
      List<String> parentColumns) {}

  /** Takes rows as the database has them. */
  @FunctionalInterface
  interface RowTaker {
    void take(@Nullable Object[] row) throws SQLException;
  }

  final Dialect dialect;
  final Connection connection;
  private final String mark;

  DatabaseTables(Dialect dialect, Connection connection, String mark) {
    this.dialect = dialect;
    this.connection = connection;
    this.mark = mark;
  }

  static DatabaseTables of(Database database, Connection connection) {
    Dialect dialect = database.dialect();
    return switch (dialect.kind()) {
      case POSTGRESQL -> new PostgresTables(dialect, connection);
      case MARIADB -> new MariaDbTables(dialect, connection);
      case SQLITE -> new SqliteTables(dialect, connection);
      case OTHER -> throw new IllegalArgumentException("refused while planning");
    };
  }

  /** Returns the tables and views. With a schema, those that are in it are at home. */
  abstract List<Listed> list(@Nullable String schema) throws SQLException;

  abstract Optional<TableDefinition> describe(TableName table) throws SQLException;

  abstract List<Reference> references() throws SQLException;

  /**
   * Returns the query for each column of each foreign key, in order: the schema and name of the
   * child and of the parent, the key's name, and the column in each.
   */
  abstract String foreignKeyColumns();

  final List<ForeignKey> foreignKeys() throws SQLException {
    Map<List<Object>, ForeignKey> keys = new LinkedHashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(foreignKeyColumns())) {
      while (row.next()) {
        TableName child = new TableName(row.getString(1), row.getString(2));
        TableName parent = new TableName(row.getString(3), row.getString(4));
        String name = row.getString(5);
        ForeignKey key =
            keys.computeIfAbsent(
                List.of(child, name),
                absent ->
                    new ForeignKey(name, child, parent, new ArrayList<>(), new ArrayList<>()));
        key.childColumns.add(row.getString(6));
        key.parentColumns.add(row.getString(7));
      }
    }
    return List.copyOf(keys.values());
  }

  /** Returns whether {@link #list} may lack tables that the user may not read. */
  boolean mayHideTables(@Nullable String schema) throws SQLException {
    return false;
  }

  /** Returns at least how many columns the user may not read, where the catalog hides such. */
  long hiddenColumns(TableName table) throws SQLException {
    return 0;
  }

  /** Returns false for a column that may be one of the {@link #hiddenColumns}. */
  boolean mayRead(TableName table, String columns) throws SQLException {
    return true;
  }

  /** Returns the schema in which a new table goes. */
  abstract @Nullable String ownSchema() throws SQLException;

  /** Returns what is equal for the names that mean one table. */
  abstract TableName identity(TableName table) throws SQLException;

  /** Fails if the database would cut a name short, or refuse it late. */
  void checkName(String name) {}

  /** Returns the types that a table's columns get here, before the user's own choices. */
  List<ColumnDefinition> nearest(TableDefinition source) throws SQLException {
    return source.columns().stream()
        .map(
            column ->
                column.type().database() == dialect.kind()
                    ? column
                    : column.typed(NearestTypes.of(column.type(), dialect.kind())))
        .toList();
  }

  /** Returns the expression that reads a column whole, for a column of the same type or not. */
  String selected(ColumnDefinition column, boolean verbatim) {
    return "t." + quote(column.name());
  }

  /** Runs a query of {@link #selected} columns, and holds one row at a time. */
  void read(String query, List<SqlType> types, RowTaker taker) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setFetchSize(1);
      try (ResultSet results = statement.executeQuery(query)) {
        while (results.next()) {
          @Nullable Object[] row = new Object[types.size()];
          for (int at = 0; at < row.length; at++) {
            row[at] = value(results, at + 1, types.get(at));
          }
          taker.take(row);
        }
      }
    }
  }

  @Nullable Object value(ResultSet results, int column, SqlType type) throws SQLException {
    return results.getString(column);
  }

  /** Returns the expression by which a cursor is ordered. */
  String ordered(ColumnDefinition cursor) {
    return "t." + quote(cursor.name());
  }

  /** Returns the condition that a cursor is not known to be below a literal. */
  String atLeast(ColumnDefinition cursor, String literal) {
    return ordered(cursor) + " >= " + literal;
  }

  /** Adds rows whose values are of the classes of {@link Type}. */
  void insert(String table, List<ColumnDefinition> columns, List<@Nullable Object[]> rows)
      throws SQLException {
    String sql =
        "insert into %s (%s) values (%s?)"
            .formatted(table, names(columns, ""), "?, ".repeat(columns.size() - 1));
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (@Nullable Object[] row : rows) {
        for (int at = 0; at < row.length; at++) {
          Object value = row[at];
          Type type =
              value == null ? columns.get(at).type().valueType() : Type.of(value.getClass());
          dialect.bind(statement, at + 1, type, value);
        }
        statement.addBatch();
      }
      statement.executeBatch();
    }
  }

  /** Keeps other writers from a table that is about to be changed, or fails if it cannot be. */
  void claim(TableName table) throws SQLException {}

  /** Returns false only if a statement on a claimed table is sure to change just its own rows. */
  boolean hasSideEffects(TableName table) throws SQLException {
    return true;
  }

  /** Makes a table that no reader sees until it is {@link #publish}ed, and returns its name. */
  final String create(TableName table, TableDefinition definition) throws SQLException {
    String name = sql(loading(table));
    execute("create table " + name + body(definition.columns(), definition.key()));
    return name;
  }

  /** Returns the name that a new table has until then. */
  TableName loading(TableName table) {
    return table;
  }

  /** Follows the last row of a new table. It may commit. */
  void publish(TableName table, List<String> key) throws SQLException {}

  /** Removes what a failed or killed load has left, where no rollback does. */
  void clear(TableName table) throws SQLException {}

  /** Makes a table that ends with the connection and takes any null, and returns its name. */
  String createTemporary(String name, List<ColumnDefinition> columns, List<String> key)
      throws SQLException {
    List<ColumnDefinition> nullable =
        columns.stream().map(each -> each.required(key.contains(each.name()))).toList();
    execute("create temporary table " + name + body(nullable, key));
    return name;
  }

  /** Follows the last row of a temporary table. */
  void filled(String temporary, List<String> key, boolean isUnique) throws SQLException {}

  String body(List<ColumnDefinition> columns, List<String> key) throws SQLException {
    return columns.stream().map(this::declaration).collect(joining(", ", " (", ""))
        + (key.isEmpty() ? ")" : ", primary key (" + quoted(key) + "))");
  }

  String declaration(ColumnDefinition column) {
    return "%s %s %s"
        .formatted(
            quote(column.name()), column.type().declared(), column.notNull() ? "not null" : "null");
  }

  /** Adds a column that takes nulls, and returns it under the name that it has for now. */
  ColumnDefinition add(TableName table, ColumnDefinition column) throws SQLException {
    alter(table, "add column " + declaration(column.required(false)));
    return column.required(false);
  }

  /** Follows the filling of the columns that were {@linkplain #add added}. It may commit. */
  void publishColumns(TableName table, List<ColumnDefinition> added) throws SQLException {}

  abstract void widen(TableName table, ColumnDefinition column, SqlType type) throws SQLException;

  /** Gives a column the NOT NULL that its definition has, or takes it away. */
  void require(TableName table, ColumnDefinition column) throws SQLException {
    String change = column.notNull() ? " set not null" : " drop not null";
    alter(table, "alter column " + quote(column.name()) + change);
  }

  void addKey(TableName table, List<String> key) throws SQLException {
    alter(table, "add primary key (" + quoted(key) + ")");
  }

  /** Returns the condition that two rows differ in any way, even one that equality ignores. */
  abstract String differs(List<ColumnDefinition> ofTable, List<ColumnDefinition> ofSource);

  /** Returns an expression that is equal for the rows of {@code t} that do not differ. */
  abstract String fingerprint(List<ColumnDefinition> columns);

  String deletion(String rows, String condition) {
    return "delete from " + rows + " as t where " + condition;
  }

  /** Returns the statement that sets columns, each to the one that the map has for it. */
  String update(String rows, String staged, Map<String, String> columns, String condition) {
    return "update %s as t set %s from %s s where %s"
        .formatted(rows, assignments(columns, ""), staged, condition);
  }

  final String assignments(Map<String, String> columns, String prefix) {
    return columns.entrySet().stream()
        .map(each -> prefix + quote(each.getKey()) + " = s." + quote(each.getValue()))
        .collect(joining(", "));
  }

  String insertion(TableName table, List<ColumnDefinition> columns) {
    return "insert into " + sql(table) + " (" + names(columns, "") + ") ";
  }

  /** Lets foreign keys be broken for a while, as far as the database can. */
  abstract void deferReferences(boolean inCycle) throws SQLException;

  /** Fails if one is still broken, unless the commit will. */
  void checkReferences(List<TableName> tables) throws SQLException {}

  final void alter(TableName table, String change) throws SQLException {
    execute("alter table " + sql(table) + " " + change);
  }

  /** Runs a statement, and returns how many rows it changed. */
  final long execute(String sql) throws SQLException {
    return Sql.execute(connection, sql);
  }

  /** Returns the numbers in the first row of a query, in which a question mark may be anything. */
  final List<Long> numbers(String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(query)) {
      List<Long> numbers = new ArrayList<>();
      for (int at = results.next() ? results.getMetaData().getColumnCount() : 0; at > 0; at--) {
        numbers.add(0, results.getLong(at));
      }
      return numbers;
    }
  }

  final long count(String rows, String condition) throws SQLException {
    return numbers("select count(*) from " + rows + " t where " + condition).get(0);
  }

  final boolean hasRow(String rows, String condition) throws SQLException {
    return !numbers("select 1 from " + rows + " t where " + condition + " limit 1").isEmpty();
  }

  final String quote(String name) {
    return mark + name.replace(mark, mark + mark) + mark;
  }

  String sql(TableName table) {
    String schema = table.schema();
    return (schema == null ? "" : quote(schema) + ".") + quote(table.name());
  }

  final String quoted(List<String> names) {
    return names.stream().map(this::quote).collect(joining(", "));
  }

  final String names(List<ColumnDefinition> columns, String prefix) {
    return columns.stream().map(each -> prefix + quote(each.name())).collect(joining(", "));
  }

  /** Returns a short name that stands for a long one. */
  static String digest(String name) {
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString().replace("-", "");
  }
}
