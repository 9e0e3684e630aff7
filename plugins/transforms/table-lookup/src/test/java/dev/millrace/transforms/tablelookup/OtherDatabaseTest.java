package dev.millrace.transforms.tablelookup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** H2 stands for the databases that get only standard SQL and what their driver reports. */
class OtherDatabaseTest {
  private static final String ITEMS = "id: integer, name: text";
  private static final String READ = "read: {type: table-input, with: {H2, table: t}}\n";

  @TempDir Path folder;

  @Test
  void everyTypeMakesTheRoundTripAndIsAKey() {
    Rows rows =
        Rows.of(
                "t: text, i: integer, n: number, d: decimal, b: boolean, dt: date, ts: timestamp, z: instant, y: binary")
            .row(
                "é😀",
                Long.MIN_VALUE,
                0.1,
                "-0.0123456789",
                true,
                "1582-10-10",
                "2024-03-10T02:30:15.123456",
                "2100-03-10T02:30:15.5Z",
                new byte[] {0, -1});
    run(rows, load("create: true")).succeeded();
    String look =
        "look: {type: table-lookup, from: in, with: {H2, table: t, keys: {t: t, i: i, n: n, d: d, b: b, dt: dt, ts: ts, z: z, y: y}, fields: {field: t, as: found}}}";

    assertThat(table().column("y")).containsExactly((Object) new byte[] {0, -1});
    assertThat(table().values().get(0).subList(0, 8)).isEqualTo(rows.values().get(0).subList(0, 8));
    assertThat(run(rows, look, "look").rows("look").column("found")).containsExactly("é😀");
  }

  @Test
  void aLookupSeesTheRowsOfTheWriterBeforeIt() {
    run(Rows.of(ITEMS).row(1, "old").row(2, "kept"), load("create: true, keys: id")).succeeded();
    String look =
        "look: {type: table-lookup, from: load, copies: 2, with: {H2, table: t, keys: {id: id}, fields: {field: name, as: found}}}";
    Outcome outcome =
        run(
            Rows.of(ITEMS).row(1, "new").row(3, "added"),
            load("mode: upsert, keys: id") + look,
            "look");

    assertThat(outcome.rows("look").column("found")).containsExactly("new", "added");
    assertThat(table().column("name")).containsExactly("new", "kept", "added");
  }

  @Test
  void aRefusedRowIsSetAsideOrElseNothingIsLeft() {
    Rows rows = Rows.of(ITEMS).row(1, "a").row(1, "b").row(2, "c");
    String load = load("create: true, keys: id");

    assertThat(run(rows, load).failure()).contains("refuses the row");
    assertThat(new Trial(folder).refusal(connected(READ))).contains("there is no table");
    assertThat(run(rows, load, "load.errors").rows("load.errors").column("name"))
        .containsExactly("b");
    assertThat(table().column("name")).containsExactly("a", "c");
  }

  private static String load(String settings) {
    return "load: {type: table-output, from: in, with: {H2, table: t, " + settings + "}}\n";
  }

  private Rows table() {
    return new Trial(folder).run(connected(READ), "read").rows("read");
  }

  private Outcome run(Rows in, String transforms, String... outputs) {
    return new Trial(folder).given("in", in).run(connected(transforms), outputs);
  }

  private String connected(String transforms) {
    return transforms.replace("H2", "url: 'jdbc:h2:" + folder.resolve("shop") + "'");
  }
}
