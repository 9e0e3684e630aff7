package dev.millrace.transforms.tableoutput;

import dev.millrace.libraries.databases.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * What decides whether a PostgreSQL table can take many rows in one statement.
 *
 * @param plain whether a set of new rows acts as its rows would one by one: it is a table with no
 *     rules, row security, triggers or references to itself
 * @param canStage whether the user may make a temporary table, and the keys are all that is unique,
 *     so that the order of changes cannot matter
 * @param indexed whether an index starts with a key column
 * @param checked whether it has a check or a foreign key
 * @param notNull the columns that take no null
 */
record PostgresTraits(
    boolean plain, boolean canStage, boolean indexed, boolean checked, List<String> notNull) {
  private static final String QUERY =
      """
      with keys as (
        select coalesce(array_agg(attnum), '{}') as numbers from pg_attribute
        where attrelid = ?::regclass and attname = any (?::name[]))
      select relkind in ('r', 'p') and not relhasrules and not relrowsecurity
          and not exists (select from pg_trigger where tgrelid = c.oid and not tgisinternal)
          and not exists (select from pg_constraint
            where conrelid = c.oid and confrelid = c.oid and not condeferred),
        has_database_privilege(current_database(), 'temporary')
          and not exists (select from pg_index where indrelid = c.oid and (indisexclusion
            or indisunique and not (indnatts = indnkeyatts and numbers <@ indkey::int2[]))),
        exists (select from pg_index where indrelid = c.oid and indkey[0] = any (numbers)),
        relchecks > 0 or exists (select from pg_constraint where conrelid = c.oid and contype = 'f'),
        array(select attname::text from pg_attribute where attrelid = c.oid and attnotnull)
      from pg_class c, keys where c.oid = ?::regclass""";

  static PostgresTraits of(Connection connection, Mapping mapping) throws SQLException {
    String table = mapping.table().sql();
    String keys = connection.createArrayOf("text", mapping.keyNames().toArray()).toString();
    return Sql.list(
            connection,
            QUERY,
            row ->
                new PostgresTraits(
                    row.getBoolean(1),
                    row.getBoolean(2),
                    row.getBoolean(3),
                    row.getBoolean(4),
                    List.of((String[]) row.getArray(5).getArray())),
            table,
            keys,
            table)
        .get(0);
  }
}
