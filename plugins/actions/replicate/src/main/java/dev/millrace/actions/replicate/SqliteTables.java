package dev.millrace.actions.replicate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.millrace.actions.replicate.SqlType.Family;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.Sql;
import dev.millrace.libraries.databases.SqliteTimes;
import dev.millrace.libraries.databases.table.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tables of SQLite, where any column may hold any value. */
final class SqliteTables extends DatabaseTables {
  /** Text whose bytes are not UTF-8, which SQLite does not check. */
  record BrokenText(String nearest) {
    @Override
    public String toString() {
      return nearest;
    }
  }

  SqliteTables(Dialect dialect, Connection connection) {
    super(dialect, connection, "\"");
  }

  @Override
  String sql(TableName table) {
    return "main." + quote(table.name());
  }

  @Override
  List<Listed> list(@Nullable String schema) throws SQLException {
    String query =
        """
        select name, type = 'table' from pragma_table_list
        where schema = 'main' and type <> 'shadow' and name not like 'sqlite\\_%' escape '\\'
        order by name""";
    return Sql.list(
        connection,
        query,
        row -> new Listed(new TableName(null, row.getString(1)), row.getBoolean(2)));
  }

  @Override
  Optional<TableDefinition> describe(TableName table) throws SQLException {
    String about = " from pragma_table_xinfo(?, 'main') where ";
    List<ColumnDefinition> columns =
        Sql.list(
            connection,
            "select name, type, \"notnull\", hidden > 0, iif(dflt_value is null, '', ' default')"
                + about
                + "hidden <> 1",
            this::column,
            table.name());
    List<String> key =
        Sql.texts(connection, "select name" + about + "pk order by pk", table.name());
    if (key.isEmpty()) {
      String added = "select name from pragma_index_info(?) order by seqno";
      key = Sql.texts(connection, added, keyIndex(table));
    }
    return columns.isEmpty()
        ? Optional.empty()
        : Optional.of(new TableDefinition(sql(table), columns, key));
  }

  /** Outside a strict table, the type ANY would make a number of the text 007. */
  private ColumnDefinition column(ResultSet row) throws SQLException {
    String declared = row.getString(2);
    boolean isPlain =
        declared.matches("[\\w ]*(\\([\\d ,+-]*\\))?") && !declared.equalsIgnoreCase("any");
    SqlType type = TypeNames.parse(dialect.kind(), isPlain ? declared : "");
    return new ColumnDefinition(
        row.getString(1),
        type,
        type.toString(),
        row.getBoolean(3),
        row.getBoolean(4),
        row.getString(5));
  }

  /** Returns the type that holds what a column without a telling type holds now. */
  SqlType survey(String rows, ColumnDefinition column) throws SQLException {
    String query = "select distinct typeof(t.%s) from %s t".formatted(quote(column.name()), rows);
    Set<String> found = new HashSet<>(Sql.texts(connection, query));
    found.remove("null");
    if (found.contains("real")) {
      found.remove("integer");
    }
    return TypeNames.parse(dialect.kind(), found.size() > 1 ? "text" : String.join("", found));
  }

  @Override
  List<Reference> references() throws SQLException {
    String query =
        """
        select t.name, k."table", k.on_delete not in ('RESTRICT', 'NO ACTION')
        from sqlite_master t, pragma_foreign_key_list(t.name) k where t.type = 'table'""";
    return Sql.list(
        connection,
        query,
        row ->
            new Reference(
                new TableName(null, row.getString(1)),
                new TableName(null, row.getString(2)),
                row.getBoolean(3)));
  }

  @Override
  String foreignKeyColumns() {
    return """
        select null, t.name, null, k."table", k.id, k."from",
          coalesce(k."to", (select name from pragma_table_info(k."table") where pk = k.seq + 1))
        from sqlite_master t, pragma_foreign_key_list(t.name) k where t.type = 'table'
        order by k.seq""";
  }

  @Override
  @Nullable String ownSchema() {
    return null;
  }

  @Override
  TableName identity(TableName table) {
    return folded(table);
  }

  /** It ignores the case of ASCII letters alone. */
  static TableName folded(TableName table) {
    return new TableName(
        null,
        Pattern.compile("[A-Z]")
            .matcher(table.name())
            .replaceAll(letter -> letter.group().toLowerCase(Locale.ROOT)));
  }

  @Override
  @Nullable Object value(ResultSet results, int column, SqlType type) throws SQLException {
    Object value = results.getObject(column);
    if (value instanceof String text
        && text.indexOf('\ufffd') >= 0
        && !Arrays.equals(text.getBytes(UTF_8), results.getBytes(column))
        && Sql.texts(connection, "pragma encoding").contains("UTF-8")) {
      return new BrokenText(text);
    }
    return value instanceof Integer small ? Long.valueOf(small) : value;
  }

  @Override
  String ordered(ColumnDefinition cursor) {
    String name = super.ordered(cursor);
    return cursor.type().is(Family.DECIMAL) ? "cast(" + name + " as numeric)" : name;
  }

  /** Times have many spellings, and a number sorts before any text. */
  @Override
  String atLeast(ColumnDefinition cursor, String literal) {
    return literal.startsWith("'")
        ? "(%s >= %s collate %s or typeof(%1$s) in ('integer', 'real'))"
            .formatted(ordered(cursor), literal, SqliteTimes.NAME)
        : super.atLeast(cursor, literal);
  }

  @Override
  String declaration(ColumnDefinition column) {
    return "%s %s%s"
        .formatted(
            quote(column.name()), column.type().declared(), column.notNull() ? " not null" : "");
  }

  /** SQLite cannot change a type, so the values move to a new column, which comes last. */
  @Override
  void widen(TableName table, ColumnDefinition column, SqlType type) throws SQLException {
    String name = quote(column.name());
    ColumnDefinition wider = add(table, column.typed(type).named(UNFINISHED));
    execute("update " + sql(table) + " set " + UNFINISHED + " = " + name);
    alter(table, "drop column " + name);
    alter(table, "rename column " + wider.name() + " to " + name);
    require(table, column);
  }

  /** Nor can it add a primary key. */
  @Override
  void addKey(TableName table, List<String> key) throws SQLException {
    execute(
        "create unique index %s on %s (%s)"
            .formatted(keyIndex(table), quote(table.name()), quoted(key)));
  }

  private String keyIndex(TableName table) {
    return "millrace_key_" + digest(identity(table).name());
  }

  @Override
  String differs(List<ColumnDefinition> ofTable, List<ColumnDefinition> ofSource) {
    return exact("t.", ofTable) + " is not " + exact("s.", ofSource);
  }

  private String exact(String alias, List<ColumnDefinition> columns) {
    return columns.stream()
        .map(
            each ->
                (each.type().is(Family.ANY)
                        ? "typeof(%1$s), %1$s collate binary"
                        : "%s collate binary")
                    .formatted(alias + quote(each.name())))
        .collect(joining(", ", "(", ")"));
  }

  /** The function quote would end a text at a NUL. */
  @Override
  String fingerprint(List<ColumnDefinition> columns) {
    return columns.stream()
        .map(
            each ->
                "iif(typeof(%1$s) = 'text', 't' || hex(%1$s), quote(%1$s))"
                    .formatted("t." + quote(each.name())))
        .collect(joining(", ", "concat_ws(',', ", ")"));
  }

  @Override
  void deferReferences(boolean inCycle) throws SQLException {
    execute("pragma defer_foreign_keys = on");
  }
}
