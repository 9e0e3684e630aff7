package dev.millrace.actions.replicate;

import static java.util.stream.Collectors.joining;

import dev.millrace.actions.replicate.SqlType.Family;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.MariaMarks;
import dev.millrace.libraries.databases.Sql;
import dev.millrace.libraries.databases.table.ColumnTypes;
import dev.millrace.libraries.databases.table.MariaEngines;
import dev.millrace.libraries.databases.table.TableName;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The tables of MariaDB and MySQL. A definition commits there, so a new table or column is filled
 * under another name, and gets its own when it is complete.
 */
final class MariaDbTables extends DatabaseTables {
  private static final int LONGEST_NAME = 64;
  private static final int TABLE_DENIED = 1142;
  private static final int COLUMN_DENIED = 1143;
  private static final int NO_SUCH_TABLE = 1146;

  private static final String COLUMNS =
      """
      select column_name, column_type, collation_name, column_comment, quote(column_comment),
        is_nullable = 'NO', extra, column_default
      from information_schema.columns where table_schema = ? and table_name = ?
      order by ordinal_position""";

  private @Nullable Boolean ignoresCase;

  MariaDbTables(Dialect dialect, Connection connection) {
    super(dialect, connection, "`");
  }

  private boolean isMaria() throws SQLException {
    return connection.getMetaData().getDatabaseProductVersion().contains("MariaDB");
  }

  @Override
  List<Listed> list(@Nullable String schema) throws SQLException {
    String query =
        """
        select table_schema, table_name, table_type in ('BASE TABLE', 'SYSTEM VERSIONED')
        from information_schema.tables where table_schema = coalesce(?, database())
        order by cast(table_name as binary)""";
    return Sql.list(
        connection,
        query,
        row -> new Listed(new TableName(row.getString(1), row.getString(2)), row.getBoolean(3)),
        schema);
  }

  /** Returns whether a table's engine has no transactions, and so is in no snapshot. */
  boolean lacksSnapshots(TableName table) throws SQLException {
    try {
      MariaEngines.check(connection, table);
      return false;
    } catch (Refusal e) {
      return true;
    }
  }

  @Override
  Optional<TableDefinition> describe(TableName table) throws SQLException {
    String checks =
        "select check_clause from information_schema.check_constraints where constraint_schema = ? and table_name = ?";
    List<String> json =
        isMaria() ? Sql.texts(connection, checks, table.schema(), table.name()) : List.of();
    List<ColumnDefinition> columns =
        Sql.list(connection, COLUMNS, row -> column(row, json), table.schema(), table.name());
    String key =
        """
        select column_name from information_schema.statistics
        where table_schema = ? and table_name = ? and index_name = 'PRIMARY' order by seq_in_index""";
    List<String> names = new ArrayList<>(Sql.texts(connection, key, table.schema(), table.name()));
    // A table with system versioning has a hidden column in its key.
    names.retainAll(columns.stream().map(ColumnDefinition::name).toList());
    return columns.isEmpty()
        ? Optional.empty()
        : Optional.of(new TableDefinition(sql(table), columns, names));
  }

  private ColumnDefinition column(ResultSet row, List<String> checks) throws SQLException {
    String name = row.getString(1);
    String declared = row.getString(2).replaceFirst(" /\\*.*\\*/$", "");
    String extra = row.getString(7).toLowerCase(Locale.ROOT);
    String fallback = row.getString(8);
    StringBuilder rest = new StringBuilder();
    if (fallback != null && !fallback.equals("NULL")) {
      boolean isBare = !isMaria() && !extra.contains("default_generated");
      rest.append(" default ").append(isBare ? "'" + fallback.replace("'", "''") + "'" : fallback);
    }
    Pattern.compile("auto_increment|on update \\w+(\\(\\d*\\))?|invisible")
        .matcher(extra)
        .results()
        .forEach(each -> rest.append(' ').append(each.group()));
    if (declared.equals("longtext") && checks.contains("json_valid(" + quote(name) + ")")) {
      declared = "json";
    } else if (row.getString(3) != null) {
      declared += " collate " + row.getString(3);
    }
    if (declared.startsWith("datetime") && MariaMarks.INSTANT.equals(row.getString(4))) {
      declared += TypeNames.INSTANT_MARK;
    } else if (!row.getString(4).isEmpty()) {
      rest.append(" comment ").append(row.getString(5));
    }
    SqlType type = TypeNames.parse(dialect.kind(), declared);
    boolean generated = extra.matches(".*(virtual|stored) generated.*");
    return new ColumnDefinition(
        name, type, type.toString(), row.getBoolean(6), generated, rest.toString());
  }

  @Override
  List<Reference> references() throws SQLException {
    String query =
        """
        select constraint_schema, table_name, unique_constraint_schema, referenced_table_name,
          delete_rule not in ('RESTRICT', 'NO ACTION')
        from information_schema.referential_constraints""";
    return Sql.list(connection, query, Reference::of);
  }

  @Override
  String foreignKeyColumns() {
    return """
        select table_schema, table_name, referenced_table_schema, referenced_table_name,
          constraint_name, column_name, referenced_column_name
        from information_schema.key_column_usage where referenced_table_name is not null
        order by ordinal_position""";
  }

  /** Only a user who may read a whole database is told that a table is not in it. */
  @Override
  boolean mayHideTables(@Nullable String schema) throws SQLException {
    try {
      return !mayRead(new TableName(schema, UNFINISHED), "*");
    } catch (SQLException e) {
      return e.getErrorCode() != NO_SUCH_TABLE;
    }
  }

  /** Those before the last one that is shown leave gaps. The others cannot be counted. */
  @Override
  long hiddenColumns(TableName table) throws SQLException {
    String gaps =
        """
        select greatest(1, max(ordinal_position) - count(*)) from information_schema.columns
        where table_schema = ? and table_name = ?""";
    return mayRead(table, "*")
        ? 0
        : Sql.list(connection, gaps, row -> row.getLong(1), table.schema(), table.name()).get(0);
  }

  @Override
  boolean mayRead(TableName table, String columns) throws SQLException {
    try {
      numbers("select " + columns + " from " + sql(table) + " limit 0");
      return true;
    } catch (SQLException e) {
      if (e.getErrorCode() != TABLE_DENIED && e.getErrorCode() != COLUMN_DENIED) {
        throw e;
      }
      return false;
    }
  }

  @Override
  @Nullable String ownSchema() throws SQLException {
    return Sql.texts(connection, "select database()").get(0);
  }

  @Override
  TableName identity(TableName table) throws SQLException {
    if (ignoresCase == null) {
      ignoresCase = numbers("select @@lower_case_table_names").get(0) != 0;
    }
    return ignoresCase
        ? new TableName(
            String.valueOf(table.schema()).toLowerCase(Locale.ROOT),
            table.name().toLowerCase(Locale.ROOT))
        : table;
  }

  @Override
  void checkName(String name) {
    if (name.length() > LONGEST_NAME || !name.matches("[\\x01-\\uFFFF]+(?<!\\s)")) {
      throw new Failure(
          "MariaDB takes no name like %s: at most %s characters, no emoji, and no space at the end"
              .formatted(Failure.quote(name), LONGEST_NAME));
    }
  }

  /** Also keeps the key and the row within the bytes that MariaDB allows them. */
  @Override
  List<ColumnDefinition> nearest(TableDefinition source) throws SQLException {
    List<ColumnDefinition> columns = new ArrayList<>(super.nearest(source));
    boolean isForeign = source.columns().get(0).type().database() != dialect.kind();
    if (isForeign
        && columns.stream().anyMatch(each -> each.type().is(Family.UUID))
        && !hasUuids()) {
      columns.replaceAll(
          each -> each.type().is(Family.UUID) ? MariaLimits.as(each, "char(36)") : each);
    }
    MariaLimits.fitKey(columns, source, isForeign);
    if (isForeign) {
      MariaLimits.fitRow(columns, source.key());
    }
    return columns;
  }

  private boolean hasUuids() {
    try {
      numbers("select cast(null as uuid) is null");
      return true;
    } catch (SQLException tooOld) {
      return false;
    }
  }

  /** Drivers have their own ideas of times, bits and tinyint(1), and a float prints 6 digits. */
  @Override
  String selected(ColumnDefinition column, boolean verbatim) {
    String name = super.selected(column, verbatim);
    return switch (column.type().family()) {
      case BOOLEAN, INTEGER, BITS -> name + " + 0";
      case FLOAT -> "cast(" + name + " as double)";
      case DATE, TIME, TIMESTAMP, INSTANT -> "cast(" + name + " as char)";
      default -> name;
    };
  }

  @Override
  @Nullable Object value(ResultSet results, int column, SqlType type) throws SQLException {
    if (type.isBytes()) {
      return results.getBytes(column);
    }
    String text = results.getString(column);
    if (text == null || !type.is(Family.BOOLEAN, Family.INTEGER, Family.BITS)) {
      return text;
    }
    return type.size() < Long.SIZE ? Long.valueOf(text) : new BigDecimal(text);
  }

  @Override
  void claim(TableName table) throws SQLException {
    MariaEngines.check(connection, table);
  }

  @Override
  TableName loading(TableName table) {
    return new TableName(table.schema(), UNFINISHED + digest(table.toString()));
  }

  /** Drops an unfinished table, unless the connection that fills it is still there. */
  void sweep(TableName unfinished) throws SQLException {
    if (Sql.texts(connection, "select get_lock(?, 0)", unfinished.name()).contains("1")) {
      execute("drop table if exists " + sql(unfinished));
      Sql.texts(connection, "select release_lock(?)", unfinished.name());
    }
  }

  @Override
  void publish(TableName table, List<String> key) throws SQLException {
    execute("rename table " + sql(loading(table)) + " to " + sql(table));
  }

  /** The lock lasts as long as the connection, and keeps {@link #sweep} away. */
  @Override
  void clear(TableName table) throws SQLException {
    Sql.texts(connection, "select get_lock(?, @@lock_wait_timeout)", loading(table).name());
    execute("drop table if exists " + sql(loading(table)));
    for (String column : describe(table).map(TableDefinition::names).orElse(List.of())) {
      if (column.startsWith(UNFINISHED)) {
        alter(table, "drop column " + quote(column));
      }
    }
  }

  @Override
  String body(List<ColumnDefinition> columns, List<String> key) throws SQLException {
    return super.body(columns, key) + new ColumnTypes(dialect, connection).tableOptions();
  }

  @Override
  ColumnDefinition add(TableName table, ColumnDefinition column) throws SQLException {
    ColumnDefinition hidden = column.required(false).named(UNFINISHED + digest(column.name()));
    alter(table, "add column " + declaration(hidden) + " invisible");
    return hidden;
  }

  @Override
  void publishColumns(TableName table, List<ColumnDefinition> added) throws SQLException {
    StringJoiner changes = new StringJoiner(", ");
    for (ColumnDefinition column : added) {
      changes.add(
          "change "
              + UNFINISHED
              + digest(column.name())
              + " "
              + declaration(column.required(false)));
    }
    if (!added.isEmpty()) {
      alter(table, changes.toString());
    }
  }

  @Override
  void widen(TableName table, ColumnDefinition column, SqlType type) throws SQLException {
    SqlType old = column.type();
    boolean inherits = type.declared().equals(type.base()) && type.valueType() == Type.TEXT;
    String collation = inherits ? old.declared().substring(old.base().length()) : "";
    require(table, MariaLimits.as(column, type.declared() + collation));
  }

  @Override
  void require(TableName table, ColumnDefinition column) throws SQLException {
    alter(table, "modify " + declaration(column) + column.rest());
  }

  @Override
  String differs(List<ColumnDefinition> ofTable, List<ColumnDefinition> ofSource) {
    return IntStream.range(0, ofTable.size())
        .mapToObj(at -> exact("t.", ofTable.get(at)) + " <=> " + exact("s.", ofSource.get(at)))
        .collect(joining(" and ", "not (", ")"));
  }

  /** Text is compared as bytes, since a collation may ignore case and spaces. */
  private String exact(String alias, ColumnDefinition column) {
    boolean isNumber = column.type().is(Family.FLOAT, Family.DOUBLE);
    String name = alias + quote(column.name());
    String value = column.type().isString() ? "convert(" + name + " using utf8mb4)" : name;
    return "cast(" + value + (isNumber ? " as double)" : " as binary)");
  }

  @Override
  String fingerprint(List<ColumnDefinition> columns) {
    return columns.stream()
        .map(each -> "coalesce(sha2(" + exact("t.", each) + ", 256), '-')")
        .collect(joining(", ", "unhex(sha2(concat(", "), 256))"));
  }

  @Override
  String deletion(String rows, String condition) {
    return "delete t from " + rows + " t where " + condition;
  }

  @Override
  String update(String rows, String staged, Map<String, String> columns, String condition) {
    return "update %s t, %s s set %s where %s"
        .formatted(rows, staged, assignments(columns, "t."), condition);
  }

  /** It checks row by row, and no order of rows may do where a table refers to itself. */
  @Override
  void deferReferences(boolean inCycle) throws SQLException {
    if (inCycle) {
      execute("set foreign_key_checks = 0");
    }
  }

  @Override
  void checkReferences(List<TableName> tables) throws SQLException {
    if (numbers("select @@foreign_key_checks").get(0) == 0) {
      new MariaReferences(this).check(tables);
      execute("set foreign_key_checks = 1");
    }
  }
}
