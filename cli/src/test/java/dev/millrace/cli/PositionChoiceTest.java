package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.Options;
import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Changes around an incremental input after which going on, or starting again, may be wrong. */
@Tag("slow")
class PositionChoiceTest {
  private static final String BY_ID = "table: src, incremental: id";
  private static final String THIRD = "insert into src values (3, 3)";
  private static final String TO_FILE =
      "out: {type: csv-output, from: read, with: {file: out.csv, append: true}}";
  private static final List<String> READ = List.of("read");

  @TempDir Path folder;

  private IncrementalLoad filled(TestDatabase database) {
    database.execute(
        "create table src (id integer, c integer)", "insert into src values (1, 1), (2, 2)");
    return new IncrementalLoad(folder, database);
  }

  private IncrementalLoad sqlite() {
    return filled(Product.SQLITE.create(folder));
  }

  /** Returns a pipeline whose table gets the rows of the transform "last". */
  private static String through(IncrementalLoad load, String... transforms) {
    return "parameters: {ONLY: 1, DAY: monday}\n"
        + load.yaml(BY_ID, transforms)
            .replace("table-output, from: read", "table-output, from: last");
  }

  private static void accept(IncrementalLoad load, String yaml) {
    load.change(yaml, state -> state.accept(READ));
  }

  private static void reset(IncrementalLoad load, String yaml) {
    load.change(yaml, state -> state.reset(READ));
  }

  @Test
  void aParameterThatReachesAFilterThroughFieldsHasItsOwnAndOneBesideItDoesNot() {
    IncrementalLoad load = sqlite();
    String yaml =
        through(
                load,
                "mark: {type: calculate, from: read, with: {fields: {day: ':DAY', n: ':ONLY', mine: 'cast(id as text) = n'}}}",
                "last: {type: filter, from: mark, with: {where: mine}}",
                "odd: {type: filter, from: mark, with: {where: \"day = 'never'\"}}",
                "show: {type: log, from: odd}")
            .replace("calculate,", "calculate, send: copy,");

    assertThat(load.after(yaml)).isEqualTo("1");
    assertThat(load.after(yaml.replace("monday", "tuesday"))).isEqualTo("1");
    assertThat(load.given(yaml, "ONLY", "2")).isEqualTo("1 2");
    assertThat(load.after(yaml)).isEqualTo("1 2");
  }

  @Test
  void theUserSaysOnceWhetherAParameterOfAJoinsOtherInputChoosesRows() {
    IncrementalLoad load = sqlite();
    String yaml =
        through(
            load,
            "side: {type: table-input, with: {%s, sql: 'select id as k, :DAY as day from src where id = :ONLY'}}"
                .formatted(load.database().settings()),
            "last: {type: join, from: {left: read, right: side}, with: {keys: {id: k}}}");
    String second = yaml.replace("ONLY: 1", "ONLY: 2");
    load.after(yaml);

    assertThat(load.failure(second)).contains("ONLY had another value", "--accept", "--reset");
    reset(load, second);
    assertThat(load.after(second)).isEqualTo("1 2");
    assertThat(load.after(yaml)).isEqualTo("1 2");
    assertThat(load.failure(yaml.replace("monday", "tuesday"))).contains("but DAY had another");
    accept(load, yaml.replace("monday", "tuesday"));
    assertThat(load.after(yaml.replace("monday", "friday"))).isEqualTo("1 2");
    assertThat(load.after(yaml.replace("monday", "sunday"))).isEqualTo("1 2");
    assertThat(load.after(second)).isEqualTo("1 2");
  }

  @Test
  void aParameterInTheSourcesOwnSettingsIsAskedAboutWhereThePositionIsAFile() throws Exception {
    IncrementalLoad load = sqlite();
    String yaml =
        """
        parameters: {FROM: 2}
        transforms:
          read: {type: table-input, with: {%s, table: src, incremental: {cursor: id, start: "${FROM}"}}}
          %s
        """
            .formatted(load.database().settings(), TO_FILE);
    String other = yaml.replace("FROM: 2", "FROM: 1");
    load.attempt(yaml);

    assertThat(load.failure(other)).contains("FROM had another value");
    accept(load, other);
    load.database().execute(THIRD);
    assertThat(load.attempt(yaml).failure()).isEmpty();
    assertThat(Files.readAllLines(folder.resolve("out.csv"))).containsExactly("id,c", "2,2", "3,3");
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRESQL", "MARIADB"})
  void anEmptiedTableIsLoadedAgainOrCountsAsAStagingTable(Product product) {
    try (TestDatabase database = product.create(folder)) {
      IncrementalLoad load = filled(database);
      String yaml = load.yaml(BY_ID);
      database.execute("create table few as select * from src where id = 1");
      String other = yaml.replace("read", "fetch").replace("table: src", "table: few");
      Project project = new Project(folder);
      project.write("q.yaml", other);
      load.after(yaml);
      project.open("q.yaml", new Options()).run();
      database.execute("drop table dst", "create table dst (id integer, c integer)");

      assertThat(load.failure(yaml)).contains("the table dst has been emptied");
      reset(load, yaml);
      assertThat(load.after(yaml)).isEqualTo("1 2");
      assertThat(project.open("q.yaml", new Options()).run().failure()).isEmpty();
      assertThat(load.ids()).isEqualTo("1 1 2");

      database.execute("delete from dst");
      assertThat(load.failure(yaml)).contains("emptied");
      accept(load, yaml);
      assertThat(load.after(yaml, THIRD)).isEqualTo("3");
      assertThat(load.after(yaml, "delete from dst", "insert into src values (4, 4)"))
          .isEqualTo("4");
    }
  }

  @Test
  void aTableThatIsRenamedOrAddedStopsTheRunAndOneThatIsNewAndAloneDoesNot() {
    IncrementalLoad load = sqlite();
    load.attempt(load.yaml(BY_ID).replace("table: dst", "table: old"));
    load.database().execute("alter table old rename to dst", THIRD);
    String yaml = load.yaml(BY_ID);
    String two =
        load.yaml(
            BY_ID,
            "more: {type: table-output, from: read, with: {%s, table: two, create: true}}"
                .formatted(load.database().settings()));

    assertThat(load.failure(yaml)).contains("the table dst was not among its outputs");
    accept(load, yaml);
    assertThat(load.after(yaml)).isEqualTo("1 2 3");
    assertThat(load.failure(two)).contains("the table two was not among its outputs");
    reset(load, two);
    assertThat(load.after(two, "delete from dst")).isEqualTo("1 2 3");
    assertThat(load.after(yaml)).isEqualTo("1 2 3");
    assertThat(load.attempt(yaml.replace("table: dst", "table: fresh")).failure()).isEmpty();
    assertThat(load.database().query("select id from fresh")).hasSize(3);
  }

  @Test
  void aFileThatIsAppendedToGetsNoRowTwiceForTheSakeOfATable() throws Exception {
    IncrementalLoad load = sqlite();
    String yaml = load.yaml(BY_ID, TO_FILE);
    load.attempt(yaml.replaceFirst("load: .*", ""));

    assertThat(load.failure(yaml)).contains("the table dst was not among its outputs");
    accept(load, yaml);
    assertThat(load.after(yaml, THIRD)).isEqualTo("3");
    load.database().execute("drop table dst");
    assertThat(load.failure(yaml)).contains("the table dst has been dropped");
    assertThat(Files.readAllLines(folder.resolve("out.csv"))).hasSize(4);
  }

  @Test
  void aChangedFilterStopsTheRunAndAnAddedColumnOrLogDoesNot() {
    IncrementalLoad load = sqlite();
    String yaml =
        through(
            load,
            "mark: {type: calculate, from: read, with: {fields: {mine: id = 1}}}",
            "some: {type: filter, from: mark, with: {where: mine}}",
            "last: {type: select, from: some, with: {fields: [id]}}");
    String wider = yaml.replace("id = 1", "id <> 2");
    load.after(yaml);

    assertThat(
            load.after(
                yaml.replace("{mine:", "{day: ':DAY', mine:") + "  show: {type: log, from: read}"))
        .isEqualTo("1");
    assertThat(load.failure(yaml.replace("where: mine", "where: mine or c = 2")))
        .contains("some has been changed");
    assertThat(load.failure(yaml.replace("id = 1", "'id = :ONLY'"))).contains("other parameters");
    assertThat(load.failure(wider)).contains("mark has been changed");
    accept(load, wider);
    assertThat(load.after(wider, THIRD)).isEqualTo("1 3");
  }

  @Test
  void aggregatesOfTheNewRowsMayBeAppendedAndNotUpserted() {
    IncrementalLoad load = sqlite();
    String yaml =
        through(
            load,
            "sums: {type: group, from: read, with: {by: [id], aggregates: {n: count(*)}}}",
            "last: {type: calculate, from: sums, with: {fields: {twice: n * 2}}}");
    String upsert = yaml.replace("create:", "mode: upsert, keys: id, create:");

    assertThatThrownBy(() -> load.attempt(upsert)).hasMessageContaining("only one run's new rows");
    assertThat(
            load.after(
                upsert
                    .replace(", aggregates: {n: count(*)}", "")
                    .replace("twice: n", "n: 1, twice: id")))
        .isEqualTo("1 2");
    assertThat(load.after(yaml, THIRD)).isEqualTo("1 2 3");
  }

  @Test
  void aWorkflowMayNotHandNewRowsOnInAFileThatTheNextRunReplaces() throws Exception {
    IncrementalLoad load = sqlite();
    Project project = new Project(folder);
    String extract = load.yaml(BY_ID, TO_FILE).replaceFirst("load: .*", "");
    project.write("extract.yaml", extract.replace(", append: true", ""));
    project.write(
        "load.yaml",
        load.yaml(BY_ID)
            .replaceFirst(
                "read: .*",
                "read: {type: csv-input, with: {file: out.csv, fields: {id: integer, c: integer}}}"));
    project.write(
        "nightly.yaml",
        """
        actions:
          prepare: {type: sql, with: {%s, sql: 'create table if not exists log (id integer)'}}
          extract: {type: pipeline, with: {file: extract.yaml}}
          load: {type: pipeline, with: {file: load.yaml}}
        """
            .formatted(load.database().settings()));

    project.write(
        "short.yaml",
        Files.readString(folder.resolve("nightly.yaml")).replaceFirst("prepare: .*", ""));

    assertThatThrownBy(() -> project.open("short.yaml", new Options()))
        .hasMessageContaining("a later action reads out.csv");
    // After SQL, only the run can plan the input.
    assertThat(project.open("nightly.yaml", new Options()).run().failure().orElseThrow().message())
        .contains("a later action reads out.csv");
    assertThat(folder.resolve("extract.positions")).doesNotExist();
    project.write("extract.yaml", extract);
    assertThat(project.open("nightly.yaml", new Options()).run().succeeded()).isTrue();
    assertThat(load.ids()).isEqualTo("1 2");
  }
}
