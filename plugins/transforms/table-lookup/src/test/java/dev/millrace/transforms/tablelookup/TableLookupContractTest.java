package dev.millrace.transforms.tablelookup;

import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class TableLookupContractTest extends TransformContract {
  @TempDir Path folder;

  @Override
  protected List<Case> cases() {
    TestDatabase database =
        Product.SQLITE
            .create(folder)
            .execute(
                "create table people (n integer primary key, code integer, name text)",
                "insert into people (code, name) values (1, 'a'), (null, 'nobody'), (2, 'c'), (1, 'a'), (2, 'b')");
    String settings = database.settings() + ", table: people, keys: {id: code}";
    Rows main = Rows.of("id: integer").row(2).row((Object) null).row(9).row(1);
    return List.of(
        Case.of(
                new TableLookup(),
                "{"
                    + settings
                    + ", fields: [name, {field: code, as: found}], pick: last, order-by: n}")
            .given(main)
            .expect(
                Rows.of("id: integer, name: text, found: integer")
                    .row(2, "b", 2)
                    .row(null, null, null)
                    .row(9, null, null)
                    .row(1, "a", 1)),
        Case.of(new TableLookup(), "{" + settings + ", fields: name}")
            .given(main)
            .expect(Rows.of("id: integer, name: text").row(null, null).row(9, null).row(1, "a"))
            .expect(
                "errors",
                Rows.of("id: integer, error: text")
                    .row(
                        2,
                        "the table people has rows that differ for id = 2; set pick to first or last, or use join to get them all")));
  }
}
