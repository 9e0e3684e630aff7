package dev.millrace.transforms.tableinput;

import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.incremental.Cursor;
import dev.millrace.api.incremental.Incremental;
import dev.millrace.api.incremental.PositionKeeper;
import dev.millrace.libraries.databases.Access;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.Sql;
import dev.millrace.libraries.databases.query.ResultColumn;
import dev.millrace.libraries.databases.query.ResultField;
import dev.millrace.libraries.databases.query.SqlStatement;
import dev.millrace.libraries.databases.table.Catalog;
import dev.millrace.libraries.databases.table.Table;
import dev.millrace.libraries.formats.FieldType;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the database says about the cursor of an incremental input.
 *
 * @param sql the column, as a statement has it
 * @param name tells the table or the query from others in its database
 */
record CursorColumn(
    Subquery source,
    String sql,
    NewRows.Comparison comparison,
    List<String> primaryKey,
    boolean changesByItself,
    boolean isTable,
    boolean reusesKeys,
    String name) {
  private static final List<Type> TIMES = List.of(Type.DATE, Type.TIMESTAMP, Type.INSTANT);

  static CursorColumn describe(
      String cursor,
      @Nullable Table table,
      SqlStatement statement,
      List<ResultColumn> columns,
      ResultSetMetaData description,
      Map<String, FieldType> converted,
      Access access,
      Connection connection)
      throws SQLException {
    Dialect.Kind database = statement.database();
    List<Field> named = columns.stream().map(each -> new Field(each.name(), Type.TEXT)).toList();
    Type stored = columns.get(Field.indexIn(named, cursor)).type();
    if (stored == Type.TEXT
        && isEnum(description, Field.indexIn(named, cursor) + 1, database, connection)) {
      throw new Refusal(
          "incremental",
          "%s is an enum, whose values do not rise with time, so new rows would be missed; take a column that does, such as a time or a serial number"
              .formatted(cursor));
    }
    StringBuilder query =
        new StringBuilder(statement.withoutPasswords(access.database()).replaceAll("\\s+", " "));
    for (SqlStatement.Slot slot : statement.slots()) {
      Object value = slot.value();
      query.append(", with ").append(slot.name()).append(" = ");
      query.append(value instanceof byte[] bytes ? Type.BINARY.print(bytes) : value);
    }
    QueryText text = new QueryText(statement.text());
    Optional<Table> keyed =
        table != null || text.onlyTable().isEmpty()
            ? Optional.ofNullable(table)
            : Catalog.of(access.database().dialect(), connection).find(text.onlyTable().get());
    return new CursorColumn(
        table == null ? Subquery.of(statement, connection) : Subquery.of(table, database),
        TableScan.ALIAS + "." + Dialect.quote(connection, cursor),
        comparison(stored, converted.get(cursor)),
        keyed.isEmpty() ? List.of() : primaryKey(keyed.get(), database, connection),
        table == null && text.changesByItself(),
        table != null,
        database == Dialect.Kind.SQLITE && keyed.isPresent() && reusesKeys(keyed.get(), connection),
        table == null ? query.toString() : table.name().toString());
  }

  private static boolean isEnum(
      ResultSetMetaData description, int at, Dialect.Kind database, Connection connection)
      throws SQLException {
    List<String> found =
        switch (database) {
          case POSTGRESQL ->
              Sql.texts(
                  connection,
                  "select typname from pg_type where typtype = 'e' and typname = ?",
                  description.getColumnTypeName(at).replaceAll("^\".*\"\\.\"|\"$", ""));
          case MARIADB ->
              Sql.texts(
                  connection,
                  "select data_type from information_schema.columns where data_type in ('enum', 'set') and table_schema = ? and table_name = ? and column_name = ?",
                  description.getCatalogName(at),
                  description.getTableName(at),
                  description.getColumnName(at));
          case SQLITE, OTHER -> List.of();
        };
    return !found.isEmpty();
  }

  /** Any key but the rowid has an index. */
  private static boolean reusesKeys(Table table, Connection connection) throws SQLException {
    return !Sql.texts(
            connection,
            "select name from sqlite_schema where name = ?1 and sql not like '%autoincrement%' and not exists (select 1 from pragma_index_list(?1) where origin = 'pk')",
            table.name().name())
        .isEmpty();
  }

  private NewRows.Numbering numbering(Cursor cursor, List<String> key) {
    boolean isKey = key.equals(List.of(cursor.field().name()));
    if (cursor.field().type() == Type.NUMBER || comparison != NewRows.Comparison.SAME) {
      return NewRows.Numbering.NONE;
    } else if (source.database() == Dialect.Kind.SQLITE) {
      // It has one writer at a time.
      return isKey && reusesKeys ? NewRows.Numbering.REUSED_KEY : NewRows.Numbering.NONE;
    }
    boolean knowsRows = isTable || !key.isEmpty() || !cursor.settings().keys().isEmpty();
    return isKey
        ? NewRows.Numbering.KEY
        : knowsRows ? NewRows.Numbering.OTHER : NewRows.Numbering.NONE;
  }

  private static NewRows.Comparison comparison(@Nullable Type stored, @Nullable FieldType wanted) {
    if (wanted == null || (wanted.type() == stored && wanted.format() == null)) {
      return stored == Type.TEXT ? NewRows.Comparison.AS_TEXT : NewRows.Comparison.SAME;
    }
    boolean spellsTime = TIMES.contains(wanted.type()) && wanted.format() == null;
    return spellsTime && stored == Type.TEXT ? NewRows.Comparison.AS_TEXT : NewRows.Comparison.NONE;
  }

  private static List<String> primaryKey(Table table, Dialect.Kind database, Connection connection)
      throws SQLException {
    String name = table.name().name();
    return switch (database) {
      case SQLITE ->
          Sql.texts(connection, "select name from pragma_table_info(?) where pk order by pk", name);
      case POSTGRESQL ->
          Sql.texts(
              connection,
              "select attname from pg_index join pg_attribute on attrelid = indrelid and attnum = any(indkey) where indrelid = ?::regclass and indisprimary order by attnum",
              table.sql());
      case MARIADB ->
          Sql.texts(
              connection,
              "select column_name from information_schema.statistics where index_name = 'PRIMARY' and table_schema = coalesce(?, database()) and table_name = ? order by seq_in_index",
              table.name().schema(),
              name);
      case OTHER -> List.of();
    };
  }

  NewRows.Planned plan(Incremental settings, InputQuery query, Access access, Planning planning) {
    List<Field> fields = query.fields().stream().map(ResultField::field).toList();
    List<String> key =
        fields.stream().map(Field::name).toList().containsAll(primaryKey) ? primaryKey : List.of();
    boolean needsKey = changesByItself && settings.keys().isEmpty();
    if (needsKey && key.isEmpty()) {
      throw new Refusal(
          "incremental",
          "a column of the query changes from run to run, so its last rows would be taken again; name the columns that tell rows apart, as in `incremental: {cursor: %s, keys: id}`"
              .formatted(settings.cursor()));
    }
    String place = " in " + access.portableAddress();
    PositionKeeper keeper =
        planning.keepsPosition(name + place, fields.get(Field.indexIn(fields, settings.cursor())));
    QueriedTable read = QueriedTable.of(name);
    keeper.readsFrom(read.name() + place, read.condition());
    Cursor cursor =
        planning.cursor(
            needsKey
                ? new Incremental(
                    settings.cursor(), settings.lookBack(), settings.start(), key, settings.nulls())
                : settings,
            fields,
            key,
            keeper);
    return new NewRows.Planned(cursor, source, sql, comparison, numbering(cursor, key));
  }
}
