package dev.millrace.benchmarks;

import java.io.IOException;
import java.util.List;

/** The tables that {@code replicate} copies from the {@link Warehouse}, and their copies. */
final class Replicas {
  private static final int TABLES = 20;
  private static final String EMPTY = "millrace_benchmark_copy";
  private static final String FILLED = "millrace_benchmark_again";

  static final Program PG_DUMP = new Program.Psql("pg_dump | psql");
  static final Program FIRST = new Program.Millrace("a first load", "-Xmx256m", List.of());

  /** Its target is a day behind before every run. */
  static final Program AGAIN =
      new Program.Millrace("a second load", "-Xmx256m", List.of("-p", "TARGET=" + FILLED));

  private final long rows;
  private final String expected;

  /** Makes the tables, which share some rows evenly, and the targets. */
  Replicas(long rows) throws IOException {
    this.rows = rows;
    Warehouse.renew(Warehouse.DATABASE);
    for (int table = 0; table < TABLES; table++) {
      Warehouse.run(
          Warehouse.DATABASE,
          """
          create table t%1$s (id bigint, customer int not null, day date, at timestamptz,
            status varchar(10), price numeric(9, 2), note text);
          insert into t%1$s select n, n %% 9973, date '2024-01-01' + (n %% 365)::int,
            to_timestamp(1700000000 + n), 'state ' || n %% 7, n %% 99991 / 100.0, md5(n::text)
          from generate_series(%1$s::bigint + 1, %2$s, %3$s) n;
          alter table t%1$s add primary key (id)"""
              .formatted(table, rows, TABLES));
    }
    Warehouse.run(Warehouse.DATABASE, "vacuum (freeze, analyze)");
    expected = digest(Warehouse.DATABASE);
    Warehouse.drop(FILLED);
    Warehouse.run("postgres", "create database " + FILLED + " template " + Warehouse.DATABASE);
    setBack();
    empty();
  }

  static Object[] dumpAndRestore() {
    String pipe = "pg_dump -wh 127.0.0.1 %s | psql -Xqwh 127.0.0.1 -v ON_ERROR_STOP=1 %s";
    return new Object[] {"sh", "-c", pipe.formatted(Warehouse.DATABASE, EMPTY)};
  }

  /** Fails unless a program's target has the source's rows and keys. */
  void check(Program program) throws IOException {
    if (!digest(program.equals(AGAIN) ? FILLED : EMPTY).equals(expected)) {
      throw new BadRun("replicate: the tables of " + program.name() + " are not the source's");
    }
    if (program.equals(AGAIN)) {
      setBack();
    }
    empty();
  }

  /** Leaves 1% of the rows to insert, and all over each table 1% to update and 0.1% to delete. */
  private void setBack() throws IOException {
    for (int table = 0; table < TABLES; table++) {
      Warehouse.run(
          FILLED,
          """
          update t%1$s set status = 'open', price = price + 1 where id / %3$s %% 100 = 0;
          insert into t%1$s select -id, customer, day, at, status, price, note from t%1$s
          where id / %3$s %% 1000 = 1;
          delete from t%1$s where id > %2$s"""
              .formatted(table, rows - rows / 100, TABLES));
    }
    Warehouse.run(FILLED, "vacuum (analyze)");
  }

  private static String digest(String database) throws IOException {
    StringBuilder query = new StringBuilder("select count(*), 0 from pg_indexes");
    query.append(" where schemaname = 'public'");
    for (int table = 0; table < TABLES; table++) {
      query.append(" union all select count(*), sum(hash_record_extended(t, 0)) from t");
      query.append(table).append(" t");
    }
    return Warehouse.run(database, query + " order by 1, 2");
  }

  /** The checkpoint spares the next run one. */
  private static void empty() throws IOException {
    Warehouse.renew(EMPTY);
    Warehouse.run(EMPTY, "checkpoint");
  }

  static void drop() throws IOException {
    Warehouse.drop(EMPTY);
    Warehouse.drop(FILLED);
  }
}
