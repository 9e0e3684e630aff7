package dev.millrace.transforms.tablequery;

import dev.millrace.fixtures.Product;
import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class TableQueryContractTest extends TransformContract {
  @TempDir Path folder;

  @Override
  protected List<Case> cases() {
    String database =
        Product.SQLITE
            .create(folder)
            .execute(
                "create table bands (least integer, name text)",
                "insert into bands values (1, 'a'), (5, 'b')")
            .settings();
    String query =
        "{" + database + ", sql: 'select name from bands where least <= :n order by least desc'";
    Rows given = Rows.of("n: integer").row(7).row(0).row(2);
    String fields = "n: integer, name: text";
    return List.of(
        Case.of(new TableQuery(), query + "}")
            .given(given)
            .expect(Rows.of(fields).row(7, "b").row(7, "a").row(0, null).row(2, "a")),
        Case.of(new TableQuery(), query + ", limit: 1, unmatched: drop}")
            .given(given)
            .expect(Rows.of(fields).row(7, "b").row(2, "a")),
        Case.of(new TableQuery(), query + ", single: true, unmatched: error}")
            .given(given)
            .expect(Rows.of(fields).row(2, "a"))
            .expect(
                "errors",
                Rows.of("n: integer, error: text")
                    .row(7, "for n = \"7\", the query finds more than one row")
                    .row(0, "for n = \"0\", the query finds no row")));
  }
}
