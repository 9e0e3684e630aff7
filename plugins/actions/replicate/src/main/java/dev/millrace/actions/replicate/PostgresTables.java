package dev.millrace.actions.replicate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.millrace.actions.replicate.SqlType.Family;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.Sql;
import dev.millrace.libraries.databases.table.Cascade;
import dev.millrace.libraries.databases.table.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tables of PostgreSQL. Rows come and go by COPY. */
final class PostgresTables extends DatabaseTables {
  private static final int LONGEST_NAME = 63;

  private static final String COLUMNS =
      """
      with recursive typed as (
        select attnum, atttypid as type, atttypmod as modifier
        from pg_attribute where attrelid = ?::oid and attnum > 0 and not attisdropped
        union all
        select attnum, typbasetype, typtypmod from typed join pg_type t on t.oid = type
        where typtype = 'd')
      select attname, format_type(type, modifier), format_type(atttypid, atttypmod), attnotnull,
        attgenerated <> '',
        array(select enumlabel::text from pg_enum where enumtypid in (type, typelem)
          order by enumsortorder),
        atthasdef or attidentity <> ''
      from typed join pg_type t on t.oid = type
        join pg_attribute a on attrelid = ?::oid and a.attnum = typed.attnum
      where typtype <> 'd' order by a.attnum""";

  private static final String KEY =
      """
      select attname from pg_constraint, unnest(conkey) with ordinality k(number, place), pg_attribute
      where conrelid = ?::oid and contype = 'p' and attrelid = conrelid and attnum = number
      order by place""";

  PostgresTables(Dialect dialect, Connection connection) {
    super(dialect, connection, "\"");
  }

  /** Has values printed and read in one way, whatever the server's own settings are. */
  void standardise(boolean withMoney) throws SQLException {
    execute(
        """
        set intervalstyle = postgres; set bytea_output = hex; set extra_float_digits = 3;
        set standard_conforming_strings = on; set xmloption = content; set row_security = off;
        set statement_timeout = 0; set idle_in_transaction_session_timeout = 0"""
            + (withMoney ? "; set lc_monetary = 'C'" : ""));
  }

  @Override
  List<Listed> list(@Nullable String schema) throws SQLException {
    String query =
        """
        select n.nspname, c.relname, coalesce(n.nspname = ?, pg_table_is_visible(c.oid)),
          c.relkind in ('r', 'p') and not exists (select from pg_depend
            where classid = 'pg_class'::regclass and objid = c.oid and deptype = 'e'),
          rn.nspname, r.relname,
          exists (select from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped)
        from pg_class c join pg_namespace n on n.oid = c.relnamespace
          left join pg_class r on c.relispartition and r.oid = pg_partition_root(c.oid)
          left join pg_namespace rn on rn.oid = r.relnamespace
        where c.relkind in ('r', 'p', 'v', 'm', 'f') and n.nspname !~ '^pg_|^information_schema$'
        order by 1, 2""";
    return Sql.list(
        connection,
        query,
        row ->
            new Listed(
                new TableName(row.getString(1), row.getString(2)),
                row.getBoolean(3),
                row.getBoolean(4),
                row.getBoolean(7),
                row.getString(6) == null
                    ? null
                    : new TableName(row.getString(5), row.getString(6))),
        schema);
  }

  @Override
  Optional<TableDefinition> describe(TableName table) throws SQLException {
    String query =
        """
        select c.oid::text, relkind = 'r' from pg_class c join pg_namespace n on n.oid = relnamespace
        where nspname = ? and relname = ? and relkind in ('r', 'p', 'v', 'm', 'f')""";
    List<Map.Entry<String, Boolean>> found =
        Sql.list(
            connection,
            query,
            row -> Map.entry(row.getString(1), row.getBoolean(2)),
            table.schema(),
            table.name());
    if (found.isEmpty()) {
      return Optional.empty();
    }
    String id = found.get(0).getKey();
    return Optional.of(
        new TableDefinition(
            (found.get(0).getValue() ? "only " : "") + sql(table),
            Sql.list(connection, COLUMNS, PostgresTables::column, id, id),
            Sql.texts(connection, KEY, id)));
  }

  private static ColumnDefinition column(ResultSet row) throws SQLException {
    SqlType type = TypeNames.parse(Dialect.Kind.POSTGRESQL, row.getString(2));
    List<String> members = List.of((String[]) row.getArray(6).getArray());
    return new ColumnDefinition(
        row.getString(1),
        members.isEmpty() ? type : type.withMembers(members),
        row.getString(3),
        row.getBoolean(4),
        row.getBoolean(5),
        row.getBoolean(7) ? " default" : "");
  }

  @Override
  List<Reference> references() throws SQLException {
    String query =
        """
        select cn.nspname, c.relname, pn.nspname, p.relname, confdeltype not in ('a', 'r')
        from pg_constraint
          join pg_class c on c.oid = conrelid join pg_namespace cn on cn.oid = c.relnamespace
          join pg_class p on p.oid = confrelid join pg_namespace pn on pn.oid = p.relnamespace""";
    return Sql.list(connection, query, Reference::of);
  }

  @Override
  String foreignKeyColumns() {
    return """
        select cn.nspname, c.relname, pn.nspname, p.relname, conname, ca.attname, pa.attname
        from pg_constraint cross join unnest(conkey, confkey) with ordinality u(own, other, place)
          join pg_class c on c.oid = conrelid join pg_namespace cn on cn.oid = c.relnamespace
          join pg_class p on p.oid = confrelid join pg_namespace pn on pn.oid = p.relnamespace
          join pg_attribute ca on ca.attrelid = c.oid and ca.attnum = own
          join pg_attribute pa on pa.attrelid = p.oid and pa.attnum = other
        where conparentid = 0 order by place""";
  }

  @Override
  @Nullable String ownSchema() throws SQLException {
    return connection.getSchema();
  }

  @Override
  TableName identity(TableName table) {
    return table;
  }

  @Override
  void checkName(String name) {
    if (name.getBytes(UTF_8).length > LONGEST_NAME) {
      throw new Failure(
          "the name %s is longer than the %s bytes that PostgreSQL keeps"
              .formatted(Failure.quote(name), LONGEST_NAME));
    }
  }

  /** Makes a schema if it is missing. Asking first needs no right to make one. */
  void provideSchema(String schema) throws SQLException {
    if (Sql.texts(connection, "select 1 from pg_namespace where nspname = ?", schema).isEmpty()) {
      execute("create schema " + quote(schema));
    }
  }

  /** Makes an enum, or adds the members that it lacks. Those cannot be used before a commit. */
  void provideEnum(SqlType type) throws SQLException {
    String name = type.isArray() ? type.item().declared() : type.declared();
    List<String> members = type.members().stream().map(PostgresTables::literal).toList();
    if (!has(name)) {
      for (String schema :
          Sql.texts(
              connection, "select p[1] from parse_ident(?) p where cardinality(p) = 2", name)) {
        provideSchema(schema);
      }
      execute("create type " + name + " as enum (" + String.join(", ", members) + ")");
    }
    String query =
        "select enumlabel from pg_enum where enumtypid = ?::regtype order by enumsortorder";
    List<String> known = Sql.texts(connection, query, name);
    for (int at = 0; at < members.size() && !known.isEmpty(); at++) {
      if (!known.contains(type.members().get(at))) {
        String place = at == 0 ? "before " + literal(known.get(0)) : "after " + members.get(at - 1);
        execute("alter type " + name + " add value " + members.get(at) + " " + place);
      }
    }
  }

  private static String literal(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  private boolean has(String type) throws SQLException {
    return !Sql.texts(connection, "select 1 where to_regtype(?) is not null", type).isEmpty();
  }

  @Override
  List<ColumnDefinition> nearest(TableDefinition source) throws SQLException {
    List<ColumnDefinition> columns = new ArrayList<>();
    for (ColumnDefinition column : super.nearest(source)) {
      SqlType type = column.type();
      boolean isMissing = type.is(Family.OTHER, Family.ENUM) && !has(type.declared());
      columns.add(isMissing ? column.typed(TypeNames.parse(dialect.kind(), "text")) : column);
    }
    return columns;
  }

  @Override
  String selected(ColumnDefinition column, boolean verbatim) {
    boolean isMoney = !verbatim && column.type().declared().equals("money");
    return super.selected(column, verbatim) + (isMoney ? "::numeric" : "");
  }

  @Override
  void read(String query, List<SqlType> types, RowTaker taker) throws SQLException {
    new PostgresCopy(connection).read(query, types.size(), taker);
  }

  @Override
  void insert(String table, List<ColumnDefinition> columns, List<@Nullable Object[]> rows)
      throws SQLException {
    new PostgresCopy(connection).write(table + " (" + names(columns, "") + ")", rows);
  }

  /** Readers go on. A killed run's last statement ends first. */
  @Override
  void claim(TableName table) throws SQLException {
    execute("lock table " + sql(table) + " in share row exclusive mode");
  }

  @Override
  boolean hasSideEffects(TableName table) throws SQLException {
    String query =
        Cascade.POSTGRES_FAMILY
            + """
            select 1 from pg_trigger where tgrelid in (table family) and not tgisinternal
            union all select 1 from pg_rewrite where ev_class in (table family)
            union all select 1 from pg_constraint where confrelid in (table family)
              and not (confdeltype in ('a', 'r') and confupdtype in ('a', 'r'))""";
    return !Sql.texts(connection, query, sql(table)).isEmpty();
  }

  /** An index is built faster from all the rows than row by row. */
  @Override
  String body(List<ColumnDefinition> columns, List<String> key) throws SQLException {
    return super.body(columns, List.of());
  }

  @Override
  void publish(TableName table, List<String> key) throws SQLException {
    if (!key.isEmpty()) {
      addKey(table, key);
    }
  }

  @Override
  void filled(String temporary, List<String> key, boolean isUnique) throws SQLException {
    if (!key.isEmpty() && !isUnique) {
      execute("create unique index on " + temporary + " (" + quoted(key) + ")");
    }
    execute("analyze " + temporary + (key.isEmpty() ? "" : " (" + quoted(key) + ")"));
  }

  @Override
  void widen(TableName table, ColumnDefinition column, SqlType type) throws SQLException {
    String name = quote(column.name());
    String using = column.type().is(Family.BOOLEAN) ? " using " + name + "::int" : "";
    alter(table, "alter column " + name + " type " + type.declared() + using);
  }

  /** This operator compares bytes, so it tells 1.0 from 1.00, and takes json. */
  @Override
  String differs(List<ColumnDefinition> ofTable, List<ColumnDefinition> ofSource) {
    return "row(%s)::record *<> row(%s)::record"
        .formatted(withoutDomains(ofTable, "t."), withoutDomains(ofSource, "s."));
  }

  /** Records are compared only if their types are the very same. */
  private String withoutDomains(List<ColumnDefinition> columns, String prefix) {
    return columns.stream()
        .map(each -> prefix + quote(each.name()) + "::" + each.type().base())
        .collect(joining(", "));
  }

  @Override
  String fingerprint(List<ColumnDefinition> columns) {
    return "sha256(textsend(row(" + names(columns, "t.") + ")::text))";
  }

  @Override
  String insertion(TableName table, List<ColumnDefinition> columns) {
    return super.insertion(table, columns) + "overriding system value ";
  }

  @Override
  void deferReferences(boolean inCycle) throws SQLException {
    execute("set constraints all deferred");
  }

  @Override
  void checkReferences(List<TableName> tables) throws SQLException {
    execute("set constraints all immediate");
  }
}
