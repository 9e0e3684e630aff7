package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.Options;
import dev.millrace.engine.Pipeline;
import dev.millrace.engine.metrics.Result;
import dev.millrace.fixtures.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits and copies of an incremental pipeline that would lose or double rows. */
@Tag("slow")
class PositionEditsTest {
  private static final String BY_ID = "table: src, incremental: id";
  private static final String THIRD = "insert into src values (3, 3)";
  private static final String TO_FILE =
      "out: {type: csv-output, from: read, with: {file: out.csv, append: true}}";
  private static final String SIDE =
      "side: {type: csv-input, with: {file: side.csv, fields: {k: integer}}}";

  @TempDir Path folder;
  private IncrementalLoad load;

  @BeforeEach
  void fill() throws IOException {
    load = new IncrementalLoad(folder, Product.SQLITE.create(folder));
    load.database()
        .execute(
            "create table src (id integer, c integer)", "insert into src values (1, 1), (2, 2)");
    Files.writeString(folder.resolve("side.csv"), "k,name\n1,a\n");
  }

  /** Returns a pipeline whose table gets the ids of the transform "last". */
  private String through(String... transforms) {
    return load.yaml(BY_ID, transforms)
            .replace("table-output, from: read", "table-output, from: ids")
        + "  ids: {type: select, from: last, with: {fields: [id]}}\n";
  }

  private void accept(String yaml) {
    load.change(yaml, state -> state.accept(List.of("read")));
  }

  private Result run(String name, String yaml) {
    Project project = new Project(folder);
    project.write(name, yaml);
    return project.open(name, new Options()).run();
  }

  private List<String> lines() throws IOException {
    return Files.readAllLines(folder.resolve("out.csv"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          validate, from: read, with: {rules: {small: c < 3}} | c < 3 | c < 4
          unique, from: read, with: {by: [c]} | [c] | [id]
          javascript, from: read, with: {script: "if (c > 1) drop()"} | > 1 | > 2
          """)
  void anEditToWhatMayDropRowsStopsTheRun(String transform, String from, String to) {
    String yaml = through("last: {type: " + transform + "}");
    load.after(yaml);

    assertThat(load.failure(yaml.replace(from, to))).contains("last has been changed", "--accept");
    accept(yaml.replace(from, to));
    assertThat(load.attempt(yaml.replace(from, to)).failure()).isEmpty();
  }

  @Test
  void aRuleMayBeAddedOrRenamedAndTheFieldThatItTestsMayNotChange() {
    String yaml =
        through(
            "mark: {type: calculate, from: read, with: {fields: {n: c * 2}}}",
            "last: {type: validate, from: mark, with: {rules: {small: n < 9}}}");
    load.after(yaml);

    assertThat(load.after(yaml.replace("small:", "positive: id > 0, low:"))).isEqualTo("1 2");
    assertThat(load.after(yaml.replace("{n:", "{m: c, n:"))).isEqualTo("1 2");
    assertThat(load.failure(yaml.replace("c * 2", "c"))).contains("mark has been changed");
  }

  @Test
  void aJoinAndItsOtherInputCountUnlessItKeepsEveryRow() {
    String yaml =
        through(
            SIDE,
            "some: {type: filter, from: side, with: {where: k < 2}}",
            "more: {type: calculate, from: some, with: {fields: {x: k}}}",
            "last: {type: join, from: {left: read, right: more}, with: {keys: {id: k}}}");
    String left = yaml.replace("{keys:", "{kind: left, keys:");
    load.after(yaml);

    assertThat(load.after(yaml.replace("k: integer", "k: integer, name: text"))).isEqualTo("1");
    assertThat(load.after(yaml.replace("{x: k}", "{x: k + 1, y: k}"))).isEqualTo("1");
    assertThat(load.failure(yaml.replace("k < 2", "k < 3"))).contains("some has been changed");
    assertThat(load.failure(yaml.replace("{id: k}", "{c: k}"))).contains("last has been changed");
    assertThat(load.failure(left)).contains("has been changed");
    accept(left);
    assertThat(load.after(left.replace("{id: k}", "{c: k}"), THIRD)).isEqualTo("1 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          from: kind.one | from: [kind.one, kind.two]
          from: kind.one | from: kind.two
          from: kind.one | from: read
          """)
  void anotherWayToAnOutputStopsTheRun(String from, String to) {
    String yaml =
        through(
            "kind: {type: switch, send: copy, from: read, with: {cases: {one: c = 1, two: c = 2}}}",
            "last: {type: calculate, from: kind.one, with: {fields: {n: c}}}",
            TO_FILE.replace("from: read", "from: kind.one"));
    String edited = yaml.replaceFirst(from, to);
    load.after(yaml);

    assertThat(load.failure(edited)).contains("the way by which rows reach", "the table dst");
    accept(edited);
    assertThat(load.after(edited)).isEqualTo("1");
  }

  @Test
  void aWayMayBeNarrowedOrRenamedWithoutAsking() {
    String yaml =
        through(
            "kind: {type: switch, from: read, with: {cases: {low: c = 1, two: c = 2}}}",
            "last: {type: filter, from: [kind.low, kind.two], with: {where: c < 9}}");
    load.after(yaml);

    assertThat(load.after(yaml.replace("kind", "sorted"))).isEqualTo("1 2");
    assertThat(load.failure(yaml.replace("low: c = 1, two: c = 2", "two: c = 1, low: c = 2")))
        .contains("kind has been changed");
    assertThat(load.after(yaml.replace(", kind.two", ""), THIRD)).isEqualTo("1 2");
    assertThat(load.failure(yaml)).contains("the way by which rows reach");
  }

  @Test
  void anUpdateMayNotBecomeAnUpsertWithoutAsking() {
    String upsert = load.yaml(BY_ID).replace("create: true", "mode: upsert, keys: id");
    String update = upsert.replace("upsert", "update");
    load.after(
        update,
        "create table dst (id integer primary key, c integer)",
        "insert into dst values (1, 0)");

    assertThat(load.failure(upsert)).contains("the way by which rows reach", "the table dst");
    load.change(upsert, state -> state.reset(state.names()));
    assertThat(load.after(upsert)).isEqualTo("1 2");
    assertThat(load.after(update, THIRD)).isEqualTo("1 2");
  }

  @Test
  void anEditedDefaultStopsTheLoadOfEachValueAndANewValueDoesNot() {
    String yaml =
        "parameters: {LOW: 2, MIN: '${LOW}', ONLY: 2}\n"
            + through(
                "last: {type: filter, from: read, with: {where: 'c >= :MIN and id = :ONLY'}}");
    String edited = yaml.replace("LOW: 2", "LOW: 1");
    load.after(yaml, THIRD);

    assertThat(load.given(yaml, "ONLY", "3")).isEqualTo("2 3");
    assertThat(load.failure(edited)).contains("MIN had another default", "--accept");
    accept(edited);
    assertThat(load.after(edited)).isEqualTo("2 3");
    assertThat(
            new Project(folder).plan(edited, new Options().parameter("ONLY", "3")).run().failure())
        .hasValueSatisfying(failure -> assertThat(failure.message()).contains("another default"));
    assertThat(load.given(edited, "ONLY", "1")).isEqualTo("1 2 3");
  }

  @Test
  void anEditedDefaultInTheQueryStopsTheRun() {
    String yaml =
        "parameters: {MIN: 2}\n"
            + load.yaml("sql: 'select * from src where c >= ${MIN}', incremental: id");
    load.after(yaml);

    assertThat(load.failure(yaml.replace("MIN: 2", "MIN: 1"))).contains("MIN had another default");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "table: src, incremental: c",
        "sql: select * from src, incremental: id",
        "sql: 'SELECT s.id, s.c FROM main.\"src\" s where c > 1', incremental: id"
      })
  void anEditedCopyThatReadsTheSameTableStops(String reading) {
    load.after(load.yaml(BY_ID));

    assertThat(run("q.yaml", load.yaml(reading)).failure().orElseThrow().message())
        .contains("for read in p.yaml", "would add them again");
    assertThat(load.ids()).isEqualTo("1 2");
  }

  @Test
  void pipelinesWithOtherTablesOrConditionsShareATableWithoutAsking() {
    String yaml = load.yaml("sql: select * from src where c = 1, incremental: id");
    load.after(yaml, "create table more (id integer, c integer)", "insert into more values (7, 7)");

    assertThat(run("q.yaml", yaml.replace("c = 1", "c = 2")).failure()).isEmpty();
    assertThat(run("r.yaml", load.yaml("table: more, incremental: id")).failure()).isEmpty();
    assertThat(load.ids()).isEqualTo("1 2 7");
  }

  @ParameterizedTest
  @CsvSource({"ab*.csv, true", "*1.csv, true", "az*.csv, true", "b*.csv, false"})
  void aCopyWithAnotherGlobStopsIfItTakesTheSameFiles(String glob, boolean stops)
      throws IOException {
    Files.writeString(folder.resolve("ab1.csv"), "id\n1\n");
    Files.writeString(folder.resolve("b2.csv"), "id\n2\n");
    String yaml = reading("a*.csv");
    load.after(yaml);

    assertThat(run("q.yaml", yaml.replace("a*.csv", glob)).failure().map(each -> each.message()))
        .matches(message -> message.orElse("").contains("would add them again") == stops);
    assertThat(load.ids()).isEqualTo(stops ? "1" : "1 2");
  }

  @Test
  void aFileGetsNoRowTwiceWhenItsTableGoesMovesOrComesBack() throws IOException {
    String yaml = load.yaml(BY_ID, TO_FILE);
    String alone = yaml.replaceFirst("load: .*", "");
    String moved = yaml.replaceFirst("(load: .*)test.db", "$1other.db");
    load.after(yaml);

    assertThat(load.failure(alone)).contains("has the rows up to 2", "--accept");
    assertThat(load.failure(moved)).contains("has the rows up to 2", "other.db");
    accept(alone);
    load.after(alone, THIRD);
    assertThat(load.failure(yaml)).contains("has the rows up to 3");
    accept(yaml);
    assertThat(load.after(yaml, "insert into src values (4, 4)")).isEqualTo("1 2 4");
    load.change(moved, state -> state.reset(state.names()));
    assertThat(lines()).containsExactly("id,c", "1,1", "2,2", "3,3", "4,4");
    assertThat(load.attempt(moved).failure()).isEmpty();
    assertThat(lines()).hasSize(9);
  }

  @Test
  void aCopyThatAppendsToTheSameTableStopsAndMayTakeThePositionOver() {
    String yaml = load.yaml(BY_ID);
    load.after(yaml);
    String copy = run("q.yaml", yaml).failure().orElseThrow().message();
    Pipeline pipeline = (Pipeline) new Project(folder).open("q.yaml", new Options());
    pipeline.state().accept(List.of("read"));
    pipeline.discard();
    load.database().execute(THIRD);

    assertThat(copy).contains("for read in p.yaml", "would add them again");
    assertThat(run("q.yaml", yaml).failure()).isEmpty();
    assertThat(load.failure(yaml)).contains("for read in q.yaml");
    assertThat(load.ids()).isEqualTo("1 2 3");
  }

  @Test
  void pipelinesWithOtherFiltersShareATableWithoutAsking() {
    String yaml = through("last: {type: filter, from: read, with: {where: c = 1}}");
    load.after(yaml);

    assertThat(run("q.yaml", yaml.replace("c = 1", "c = 2")).failure()).isEmpty();
    assertThat(load.ids()).isEqualTo("1 2");
  }

  @Test
  void aRenamedPipelineThatAppendsToAFileStops() throws IOException {
    String yaml = load.yaml(BY_ID, TO_FILE).replaceFirst("load: .*", "");
    load.attempt(yaml);
    Files.delete(folder.resolve("p.yaml"));

    assertThat(run("q.yaml", yaml).failure().orElseThrow().message()).contains("no longer there");
    assertThat(run("r.yaml", yaml.replace("out.csv", "other.csv")).failure()).isEmpty();
    assertThat(lines()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"errors", "rejects"})
  void rejectsAreAppendedOrGetANewNameInEachRun(String output) throws IOException {
    String yaml =
        "parameters: {DAY: monday}\n"
            + through(
                "last: {type: validate, from: read, with: {rules: {small: c < 2}}}",
                "bad: {type: csv-output, from: last.%s, with: {file: out.csv}}".formatted(output));
    String dated = yaml.replace("out.csv", "'${DAY}.csv'");

    assertThatThrownBy(() -> load.attempt(yaml)).hasMessageContaining("add append: true");
    load.after(dated);
    assertThat(load.failure(dated)).contains("would lose the rejects");
    load.after(dated.replace("monday", "tuesday"), THIRD);
    assertThat(Files.readAllLines(folder.resolve("monday.csv"))).hasSize(2);
    accept(dated.replace("monday", "tuesday"));
    assertThat(load.after(dated.replace("monday", "tuesday"))).isEqualTo("1");
  }

  @ParameterizedTest
  @CsvSource({"'bad/DAY-{id}.csv', split-by: id", "bad/DAY, path-by: name"})
  void soAreRejectsInAFileForEachValue(String file, String by) {
    String yaml =
        "parameters: {DAY: monday}\n"
            + through(
                "named: {type: calculate, from: read, with: {fields: {name: \"'a.csv'\"}}}",
                "last: {type: validate, from: named, with: {rules: {small: c < 2}}}",
                "bad: {type: csv-output, from: last.errors, with: {file: '%s', %s}}"
                    .formatted(file, by));
    String dated = yaml.replace("/DAY", "/${DAY}");

    assertThatThrownBy(() -> load.attempt(yaml)).hasMessageContaining("add append: true");
    load.after(dated);
    assertThat(load.failure(dated)).contains("would lose the rejects");
    load.after(dated.replace("monday", "tuesday"), THIRD);
    assertThat(load.after(yaml.replace(by, by + ", append: true"))).isEqualTo("1");
  }

  @Test
  void anotherShareOfDistributedRowsStopsTheRun() {
    String alone = load.yaml(BY_ID).replace("send: copy", "send: distribute");
    String copied = load.yaml(BY_ID, TO_FILE);
    String shared = copied.replace("send: copy", "send: distribute");
    load.after(alone);

    assertThat(load.failure(shared)).contains("the way by which rows reach", "`send`");
    assertThat(load.after(copied, THIRD)).isEqualTo("1 2 3");
    accept(shared);
    assertThat(load.after(shared, "insert into src values (4, 4), (5, 5)")).isEqualTo("1 2 3 4");
    assertThat(load.failure(copied)).contains("the way by which rows reach", "the table dst");
  }

  @Test
  void anEditThatMayLetFailedRowsPassStopsTheRun() {
    String yaml =
        "parameters: {DAY: monday}\n"
            + through(
                "less: {type: calculate, from: read, with: {fields: {n: c - 2, m: c}}}",
                "last: {type: calculate, from: less, with: {fields: {q: 6 // n, day: ':DAY'}}}",
                TO_FILE.replace("from: read", "from: last.rejects"));
    String mended =
        yaml.replace("from: less", "from: mend")
            + "  mend: {type: calculate, from: less, with: {fields: {n: n - 5}}}";
    String rescued =
        yaml.replace("from: ids", "from: [ids, more]")
                .replace("from: less,", "from: less, send: copy,")
            + "  more: {type: select, from: last.errors, with: {fields: [id]}}";
    assertThat(load.after(yaml)).isEqualTo("1");

    assertThat(load.failure(yaml.replace("6 // n", "7 // n"))).contains("last has", "errors");
    assertThat(load.failure(yaml.replace("c - 2", "c - 3"))).contains("less has", "errors");
    assertThat(load.failure(mended)).contains("the field n gets its value in another way");
    assertThat(load.failure(rescued)).contains("the way by which rows reach");
    load.database().execute(THIRD);
    assertThat(load.given(yaml.replace("m: c", "m: id").replace("{q:", "{p: c, q:"), "DAY", "x"))
        .isEqualTo("1 3");
  }

  @Test
  void soDoesOneToTheFieldsOfTheInputOnceItsErrorsAreRead() throws IOException {
    Files.writeString(folder.resolve("a1.csv"), "id\n1\n");
    String unread = reading("a*.csv");
    String yaml = unread + TO_FILE.replace("from: read", "from: read.errors");
    load.after(unread);
    Files.writeString(folder.resolve("a2.csv"), "id\n2\n2.5\n");

    assertThat(load.after(yaml)).isEqualTo("1 2");
    assertThat(load.after(yaml.replace("incremental: true", "incremental: {if-changed: skip}")))
        .isEqualTo("1 2");
    assertThat(load.failure(yaml.replace("integer", "decimal"))).contains("read has", "errors");
  }

  private String reading(String glob) {
    String input =
        "read: {type: csv-input, with: {file: '%s', fields: {id: integer}, incremental: true}}";
    return load.yaml(BY_ID).replaceFirst("read: .*", input.formatted(glob)).stripTrailing()
        + "\n  ";
  }

  @Test
  void aCopyIsNoticedThoughTheGlobIsTooLongToShow() throws IOException {
    String deep = ("d".repeat(100) + "/").repeat(5);
    Files.writeString(Files.createDirectories(folder.resolve(deep)).resolve("a1.csv"), "id\n1\n");
    load.after(reading(deep + "a*.csv"));

    assertThat(run("q.yaml", reading(deep + "az*.csv")).failure().orElseThrow().message())
        .contains("would add them again");
  }

  @Test
  void aCopyIsNoticedWhateverTheFolderOfTheDatabaseIsCalled() throws IOException {
    Path odd = Files.createDirectory(folder.resolve("data in use"));
    Files.copy(folder.resolve("test.db"), odd.resolve("src.db"));
    String yaml =
        load.yaml(BY_ID)
            .replaceFirst("send: copy, .*", "with: {url: data in use/src.db, " + BY_ID + "}}");
    load.after(yaml);

    assertThat(run("q.yaml", yaml.replace("table: src", "sql: select * from src")).failure())
        .hasValueSatisfying(each -> assertThat(each.message()).contains("would add them again"));
  }

  @Test
  void aWindowOfTheNewRowsMayBeUpsertedOnlyWithoutItsFields() {
    String yaml =
        through("last: {type: window, from: read, with: {fields: {total: sum(c)}}}")
            .replace("create:", "mode: upsert, keys: id, create:");

    assertThatThrownBy(() -> load.attempt(yaml.replace("[id]", "[id, total]")))
        .hasMessageContaining("only one run's new rows");
    assertThat(load.after(yaml)).isEqualTo("1 2");
  }

  @Test
  void aVariableInTheQueryIsNotStored() {
    // The build sets this one to "true".
    String yaml =
        load.yaml(
            "sql: \"select * from src where '${env:AWS_EC2_METADATA_DISABLED}' <> ''\", incremental: id");

    assertThat(load.after(yaml)).isEqualTo("1 2");
    assertThat(load.after(yaml, THIRD)).isEqualTo("1 2 3");
    assertThat(String.join("", load.database().query("select content from millrace_positions")))
        .contains("select * from src where")
        .doesNotContain("'true'");
  }
}
