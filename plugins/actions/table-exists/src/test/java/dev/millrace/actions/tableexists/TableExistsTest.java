package dev.millrace.actions.tableexists;

import dev.millrace.fixtures.Product;
import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class TableExistsTest extends ActionContract {
  @TempDir Path databases;

  @Override
  protected List<ActionCase> cases() {
    String database =
        Product.SQLITE
            .create(databases)
            .execute("create table if not exists orders (id)")
            .settings();
    return List.of(
        ActionCase.of(new TableExists(), "{" + database + ", table: ORDERS}"),
        ActionCase.of(new TableExists(), "{" + database + ", table: order}")
            .expectFalse("there is no table \"order\""),
        ActionCase.of(new TableExists(), "{url: none.db, table: orders}")
            .expectFalse("there is no SQLite file"));
  }
}
