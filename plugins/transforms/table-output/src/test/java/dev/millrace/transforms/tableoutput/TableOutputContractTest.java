package dev.millrace.transforms.tableoutput;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class TableOutputContractTest extends TransformContract {
  @TempDir static Path folder;

  @Override
  protected List<Case> cases() {
    Rows rows = Rows.of("id: integer, name: text").row(1, "a").row(2, "b").row(1, null);
    String database = "{url: '" + folder.resolve("shop.db") + "', create: true, ";
    Rows keyed =
        Rows.of("id: integer, name: text, made: integer")
            .row(1, "a", 1)
            .row(2, "b", 2)
            .row(1, null, 3);
    return List.of(
        Case.of(new TableOutput(), database + "table: c, mode: recreate, generated-key: made}")
            .given(rows)
            .expect(keyed),
        Case.of(new TableOutput(), database + "table: a, mode: replace}").given(rows).expect(rows),
        Case.of(new TableOutput(), database + "table: b, mode: upsert, keys: id}")
            .given(rows)
            .expect(rows));
  }
}
