package dev.millrace.transforms.foreach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForEachTest {
  static final String TAG =
      """
      parameters: {REGION: }
      transforms:
        in: {type: rows-input}
        tag: {type: calculate, from: in, with: {fields: {tag: ":REGION"}}}
        out: {type: rows-output, from: tag}
      """;
  static final String WRITE =
      """
      parameters: {REGION: }
      transforms:
        in: {type: rows-input}
        write: {type: csv-output, from: in, with: {file: "${REGION}.csv"}}
      """;
  private static final String STOP =
      "  stop: {type: abort, from: write, with: {where: amount = 2}}\n";
  private static final String LOAD =
      """
      transforms:
        in: {type: rows-input}
        write: {type: table-output, from: in, with: {url: shop.db, table: sales, create: true}}
      """;
  private static final String ECHO =
      """
      transforms:
        in: {type: rows-input}
        number: {type: sequence, from: in, with: {field: n}}
        out: {type: rows-output, from: number}
      """;
  private static final Rows SALES =
      Rows.of("region: text, amount: integer").row("north", 1).row("south", 2).row("north", 3);

  @TempDir Path folder;

  private Trial calling(String child, Rows rows) throws IOException {
    Files.writeString(folder.resolve("child.yaml"), child);
    return new Trial(folder).given("rows", rows);
  }

  private static String each(String settings) {
    return "each: {type: for-each, from: rows, with: {file: child.yaml, %s}}\n".formatted(settings);
  }

  @Test
  void aChildThatIsStoppedWhileItReadsALargeGroupLeavesItsRowsToItsCaller() throws IOException {
    Rows rows = Rows.of("k: integer, pad: text");
    for (int row = 0; row < 600; row++) {
      rows = rows.row(row / 60, "x".repeat(100_000));
    }
    String child = "transforms:\n  in: {type: rows-input}\n  stop: {type: abort, from: in}";

    assertThat(
            calling(child, rows).run(each("by: k"), "each.errors").rows("each.errors").column("k"))
        .hasSize(600);
  }

  @Test
  void aPipelineWithoutRowsInputGetsOnlyParameters() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "id\n1\n2\n");
    Files.writeString(folder.resolve("b.csv"), "id\n3\n");
    Files.createDirectory(folder.resolve("parts"));
    Files.writeString(
        folder.resolve("parts/read.yaml"),
        """
        parameters: {PATH: }
        transforms:
          read: {type: csv-input, with: {file: "${PATH}", fields: {id: integer}}}
          out: {type: rows-output, from: read}
        """);
    Outcome outcome =
        new Trial(folder)
            .given("rows", Rows.of("path: text").row("b.csv").row("a.csv"))
            .run(
                "each: {type: for-each, from: rows, with: {file: parts/read.yaml}}",
                "each.results");
    assertThat(outcome.rows("each.results").column("id")).containsExactly(3L, 1L, 2L);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 64 << 20})
  void groupsEqualThoseOfAMapWithAnyMemory(long memory) throws IOException {
    Random random = new Random(memory);
    Rows rows = Rows.of("key: text, id: integer");
    Map<String, List<Long>> groups = new LinkedHashMap<>();
    for (long id = 0; id < 40_000; id++) {
      String key =
          random.nextBoolean() ? null : "a key that takes some room " + random.nextInt(300);
      rows.row(key, id);
      groups.computeIfAbsent(key, absent -> new ArrayList<>()).add(id);
    }
    Rows expected = Rows.of("key: text, id: integer, n: integer");
    groups.forEach(
        (key, ids) ->
            IntStream.range(0, ids.size()).forEach(n -> expected.row(key, ids.get(n), n + 1)));
    Outcome outcome =
        calling(ECHO, rows).memory(memory).run(each("by: key"), "each", "each.results");
    assertThat(outcome.rows("each.results")).isEqualTo(expected);
    assertThat(outcome.rows("each").column("id")).isEqualTo(expected.column("id"));
    assertThat(outcome.report().transform("each").counts().containsKey("rows spilled"))
        .isEqualTo(memory == 1);
  }

  @Test
  void aFailureNamesTheGroupAndTakesBackTheEarlierOnes() throws IOException {
    assertThat(calling(WRITE + STOP, SALES).run(each("by: region")).failure())
        .contains("the group (region = \"south\")", "child.yaml: stop");
    assertThat(folder.toFile().list()).containsExactly("child.yaml");
  }

  @Test
  void aFailedGroupGoesToErrorsAndLeavesNoFile() throws IOException {
    Outcome outcome = calling(WRITE + STOP, SALES).run(each("by: region"), "each", "each.errors");
    assertThat(outcome.rows("each").column("amount")).containsExactly(1L, 3L);
    assertThat(outcome.rows("each.errors").column("amount")).containsExactly(2L);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("child.yaml", "north.csv");
  }

  @Test
  void aNullForAParameterFailsItsRow() throws IOException {
    Rows rows = Rows.of("region: text").row("north").row((Object) null).row("");
    assertThat(calling(TAG, rows).run(each("results: {}")).failure())
        .contains("row 2 (region = null)", "the parameter REGION needs a value");
    Outcome outcome =
        calling(TAG, rows).run(each("results: {tag: text}"), "each.results", "each.errors");
    assertThat(outcome.rows("each.results").column("tag")).containsExactly("north", "");
    assertThat(outcome.rows("each.errors").size()).isEqualTo(1);
  }

  @Test
  void twoRunsCannotWriteOneFile() throws IOException {
    assertThat(calling(WRITE, SALES).run(each("")).failure()).contains("row 3", "north.csv too");
    assertThat(folder.toFile().list()).containsExactly("child.yaml");
  }

  @Test
  void aRunThatFailsGivesUpTheFilesThatItClaimed() throws IOException {
    String child =
        """
        parameters: {A: , B: }
        transforms:
          in: {type: rows-input}
          a: {type: csv-output, from: in, with: {file: "${A}"}}
          b: {type: csv-output, from: a, with: {file: "${B}"}}
        """;
    Rows rows = Rows.of("a: text, b: text").row("1", "2").row("3", "1").row("2", "4").row("3", "4");
    Outcome outcome = calling(child, rows).run(each(""), "each", "each.errors");
    assertThat(outcome.rows("each").column("a")).containsExactly("1", "3");
    assertThat(folder.resolve("4")).hasContent("a,b\n3,4\n");
  }

  @Test
  void allRunsLoadOneDatabaseTogether() throws Exception {
    calling(LOAD, SALES).run(each("")).succeeded();
    assertThat(totalOfSales()).isEqualTo(6);
    assertThat(calling(LOAD + STOP, SALES).run(each("")).failure()).contains("row 2");
    assertThat(totalOfSales()).isEqualTo(6);
  }

  @Test
  void aRunThatHasWrittenToADatabaseCannotGoToErrors() throws Exception {
    calling(LOAD, SALES).run(each("")).succeeded();
    assertThat(calling(LOAD + STOP, SALES).run(each(""), "each.errors").failure())
        .contains("cannot go on");
    assertThat(totalOfSales()).isEqualTo(6);
  }

  private long totalOfSales() throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shop.db"));
        Statement statement = connection.createStatement();
        ResultSet total = statement.executeQuery("select sum(amount) from sales")) {
      total.next();
      return total.getLong(1);
    }
  }

  @Test
  void resultsThatCannotBeToldMustBeListed() throws IOException {
    assertThat(calling(TAG, SALES).refusal(each(""))).contains("list them, as in results:");
    assertThat(calling(TAG, SALES).run(each("results: {tag: date}"), "each.results").failure())
        .contains("row 1", "results has {tag: date}");
    assertThat(calling(ECHO, SALES).refusal(each("results: {m: integer}")))
        .contains("results has {m: integer}");
    assertThat(calling(WRITE, SALES).refusal(each("results: {m: integer}")))
        .contains("hands on no rows");
  }

  @Test
  void onlyTheKeyOfAGroupFillsParameters() throws IOException {
    assertThat(calling(WRITE, SALES).refusal(each("by: amount, fields: {REGION: region}")))
        .contains("add it to by");
    assertThat(calling(WRITE, SALES).refusal(each("by: amount")))
        .contains("requires the parameter REGION");
  }

  @Test
  void mistakesAreRefusedBeforeAnyRow() throws IOException {
    assertThat(calling(WRITE.replace("csv-output", "csv-ouput"), SALES).refusal(each("")))
        .contains("child.yaml:4");
    assertThat(calling(WRITE, SALES).refusal(each("by: regon")))
        .contains("did you mean \"region\"?");
    assertThat(calling("actions: {}", SALES).refusal(each(""))).contains("is a workflow");
    assertThat(calling(WRITE, SALES).refusal(each("").replace("from:", "copies: 2, from:")))
        .contains("copies");
  }

  @Test
  void explainListsWhatThePipelineCannotTakeBack() throws IOException {
    assertThat(calling(ECHO + "  show: {type: log, from: out}\n", SALES).plan(each("")).explain())
        .contains("cannot take back", "prints rows to standard error");
  }

  @Test
  void aPreviewWritesNothing() throws IOException {
    calling(WRITE + "  out: {type: rows-output, from: write}\n", SALES);
    Path file =
        Files.writeString(
            folder.resolve("outer.yaml"),
            """
        transforms:
          rows: {type: grid, with: {fields: {region: text}, rows: [[north], [south]]}}
          each: {type: for-each, from: rows, with: {file: child.yaml, results: {region: text}}}
        """);
    try (Engine engine = new Engine(Catalog.ofClassPath(getClass().getClassLoader(), Map.of()))) {
      assertThat(engine.preview(file, new Options(), "each.results", 5).rows())
          .containsExactly(List.of("north"), List.of("south"));
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("child.yaml", "outer.yaml");
  }
}
