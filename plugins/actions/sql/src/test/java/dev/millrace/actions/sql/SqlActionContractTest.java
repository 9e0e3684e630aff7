package dev.millrace.actions.sql;

import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class SqlActionContractTest extends ActionContract {
  @TempDir static Path folder;

  @Override
  protected List<ActionCase> cases() {
    String database = "{url: '" + folder.resolve("shop.db") + "', create: true, ";
    return List.of(
        ActionCase.of(new SqlAction(), database + "file: count.sql, set: {ROWS: n}}")
            .givenFile("count.sql", "create table if not exists t (id); select count(*) n from t;")
            .expectValue("ROWS", "0"),
        ActionCase.of(
                new SqlAction(), "{url: a/new.db, create: true, sql: 'create table t (id); oops'}")
            .expectFailure("statement 2 of 2, \"oops\", failed"),
        ActionCase.of(new SqlAction(), "{url: missing.db, sql: select 1}")
            .expectFailure("there is no SQLite file"),
        ActionCase.of(
                new SqlAction(),
                database
                    + "sql: 'with recursive n as (select 1 union all select 1 from n) select count(*) from n'}")
            .expectToWait());
  }
}
