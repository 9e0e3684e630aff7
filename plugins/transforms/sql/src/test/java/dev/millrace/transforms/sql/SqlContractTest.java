package dev.millrace.transforms.sql;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class SqlContractTest extends TransformContract {
  @TempDir static Path folder;

  @Override
  protected List<Case> cases() {
    Rows rows = Rows.of("id: integer, name: text").row(1, "a").row(2, null);
    String database = "{url: '" + folder.resolve("shop.db") + "', create: true, ";
    return List.of(
        Case.of(
                new SqlTransform(),
                database
                    + "sql: 'select 1 where :name is not null', report: {n: read, gone: deleted}}")
            .given(rows)
            .expect(
                Rows.of("id: integer, name: text, n: integer, gone: integer")
                    .row(1, "a", 1, 0)
                    .row(2, null, 0, 0)),
        Case.of(new SqlTransform(), database + "sql: 'select :id, :name'}")
            .given(rows)
            .expect(rows),
        Case.of(new SqlTransform(), database + "sql: 'create table if not exists t (id)'}")
            .given(rows)
            .expect(rows));
  }
}
