package dev.millrace.transforms.tableinput;

import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class TableInputContractTest extends TransformContract {
  @TempDir Path folder;

  @Override
  protected List<Case> cases() {
    TestDatabase database =
        Product.SQLITE
            .create(folder)
            .execute(
                "create table items (id integer, name text)",
                "insert into items values (1, 'a'), (2, null), (3, '')");
    return List.of(
        Case.of(new TableInput(), "{%s, table: items}".formatted(database.settings()))
            .expect(Rows.of("id: integer, name: text").row(1, "a").row(2, null).row(3, "")),
        Case.of(
                new TableInput(),
                "{%s, sql: select count(*) n from items, fields: {n: decimal}}"
                    .formatted(database.settings()))
            .expect(Rows.of("n: decimal").row("3")));
  }
}
