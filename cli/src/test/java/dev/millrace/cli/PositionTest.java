package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.Options;
import dev.millrace.engine.Pipeline;
import dev.millrace.engine.metrics.KeptValue;
import dev.millrace.engine.metrics.Report;
import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Where a position is kept, whose it is, and when it moves. */
@Tag("slow")
class PositionTest {
  private static final String BY_ID = "table: src, incremental: id";
  private static final String THIRD = "insert into src values (3, 3)";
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

  private static String toFile(IncrementalLoad load) {
    return """
        transforms:
          read: {type: table-input, with: {%s, %s}}
          out: {type: csv-output, from: read, with: {file: out.csv, append: true}}
        """
        .formatted(load.database().settings(), BY_ID);
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRESQL", "MARIADB"})
  void itMovesOnlyWithTheRowsAndStartsAgainForATableThatIsMadeAnew(Product product) {
    try (TestDatabase database = product.create(folder)) {
      IncrementalLoad load = filled(database);
      String yaml = load.yaml(BY_ID);
      load.after(yaml);
      database.execute(THIRD);
      String stop = "stop: {type: abort, from: load, with: {where: id = 3}}";
      assertThat(load.attempt(load.yaml(BY_ID, stop)).succeeded()).isFalse();

      Report report = load.attempt(yaml);
      assertThat(report.kept()).extracting(KeptValue::before).containsExactly("2");
      assertThat(report.kept()).extracting(KeptValue::after).containsExactly("3");
      assertThat(load.ids()).isEqualTo("1 2 3");
      assertThat(load.after(yaml, "drop table dst")).isEqualTo("1 2 3");

      // Another pipeline makes it this time.
      load.after(load.yaml("sql: select * from src where id < 0"), "drop table dst");
      assertThat(load.after(yaml)).isEqualTo("1 2 3");
      assertThat(load.after(yaml)).isEqualTo("1 2 3");
      assertThat(folder.resolve("p.positions")).doesNotExist();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRESQL", "MARIADB"})
  void aRunFromAnotherFolderWaitsItsTurnAndGoesOnFromTheSamePosition(Product product)
      throws Exception {
    try (TestDatabase database = product.create(folder)) {
      IncrementalLoad load = filled(database);
      // A SQLite file is known by its way from the pipeline, so the two stand side by side.
      Project one = new Project(Files.createDirectory(folder.resolve("one")));
      Project other = new Project(Files.createDirectory(folder.resolve("other")));
      CompletableFuture<String> waits = new CompletableFuture<>();
      Pipeline second = other.plan(load.yaml(BY_ID), new Options().onWait(waits::complete));
      Pipeline first = one.plan(load.yaml(BY_ID), new Options()).inTurn();
      CompletableFuture<Report> later =
          CompletableFuture.supplyAsync(second::run, task -> new Thread(task).start());
      CompletableFuture.anyOf(waits, later).join();

      assertThat(first.notices()).anyMatch(notice -> notice.contains("from the beginning"));
      assertThat(first.run().failure()).isEmpty();
      assertThat(later.get().failure()).isEmpty();
      assertThat(load.ids()).isEqualTo("1 2");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRESQL", "MARIADB"})
  void eachChildOfARunHasItsOwn(Product product) {
    try (TestDatabase database = product.create(folder)) {
      IncrementalLoad load = filled(database);
      database.execute(
          "create table src2 (id integer, c integer)", "insert into src2 values (0, 0)");
      Project project = new Project(folder);
      project.write(
          "child.yaml", "parameters: {T: }\n" + load.yaml("table: '${T}', incremental: id"));
      project.write("tables.csv", "name\nsrc\nsrc2\n");
      String yaml =
          """
          transforms:
            tables: {type: csv-input, with: {file: tables.csv}}
            each: {type: for-each, from: tables, with: {file: child.yaml, fields: {T: name}}}
          """;

      assertThat(load.after(yaml)).isEqualTo("0 1 2");
      assertThat(load.after(yaml, "insert into src2 values (1, 1)")).isEqualTo("0 1 1 2");
      assertThat(load.after(yaml, "drop table dst")).isEqualTo("0 1 1 2");
      project.write("tables.csv", "name\nsrc\nsrc\n");
      database.execute(THIRD);
      assertThat(load.failure(yaml)).contains("already taken");
    }
  }

  @Test
  void aParameterOfAFilterHasItsOwnAndOneThatOnlyLabelsRowsDoesNot() {
    IncrementalLoad load = sqlite();
    String yaml =
        """
        parameters: {ONLY: 1, DAY: monday}
        transforms:
          read: {type: table-input, with: {%1$s, %2$s}}
          some: {type: filter, from: read, with: {where: "id = :ONLY"}}
          label: {type: calculate, from: some, with: {fields: {day: ":DAY"}}}
          load: {type: table-output, from: label, with: {%1$s, table: dst, create: true}}
        """
            .formatted(load.database().settings(), BY_ID);

    assertThat(load.after(yaml)).isEqualTo("1");
    assertThat(load.after(yaml.replace("monday", "tuesday"))).isEqualTo("1");
    assertThat(load.given(yaml, "ONLY", "2")).isEqualTo("1 2");
  }

  @Test
  void aChangedSourceCursorOrNameStopsTheRunUntilTheUserHasChosen() {
    IncrementalLoad load = sqlite();
    load.after(load.yaml(BY_ID));
    String query = load.yaml("sql: select * from src, incremental: id");
    String renamed = query.replace("read:", "fetch:").replace("from: read", "from: fetch");
    String byC = renamed.replace("incremental: id", "incremental: c");

    assertThat(load.failure(query)).contains("was kept for src in", "--accept");
    load.change(query, state -> state.accept(READ));
    assertThat(load.after(query, THIRD)).isEqualTo("1 2 3");
    assertThat(load.failure(renamed)).contains("read in p.yaml, which is no longer there");
    load.change(renamed, state -> state.accept(List.of("fetch")));
    assertThat(load.failure(byC)).contains("by id, and now it reads");
    load.change(byC, state -> state.set("fetch", "2"));
    assertThat(load.after(byC)).isEqualTo("1 2 3 3");
    load.change(byC, state -> state.reset(state.names()));
    assertThat(load.after(byC, "delete from dst")).isEqualTo("1 2 3");
  }

  @Test
  void aRunThatEndsBetweenTheCommitsOfATableAndAFileStopsTheNext() throws Exception {
    IncrementalLoad load = sqlite();
    String yaml = load.yaml(BY_ID, "out: {type: csv-output, from: read, with: {file: out.csv}}");
    load.after(yaml);
    // The mark that the run takes off once the file is there too.
    load.database()
        .execute(
            THIRD,
            "create trigger cut before update on millrace_positions begin select raise(abort, 'cut'); end");
    assertThat(load.failure(yaml)).contains("cut");
    load.database().execute("drop trigger cut");

    assertThat(load.failure(yaml)).contains("while it was committing", "up to 3", "left off at 2");
    load.change(yaml, state -> state.accept(READ));
    assertThat(load.after(yaml)).isEqualTo("1 2 3");
    assertThat(Files.readAllLines(folder.resolve("out.csv"))).containsExactly("id,c");
  }

  @Test
  void twoDatabasesEachKeepItAndOneThatLagsIsNoticed() throws Exception {
    IncrementalLoad load = sqlite();
    String yaml =
        load.yaml(
            BY_ID,
            "more: {type: table-output, from: read, with: {url: b.db, table: t, create: true}}");
    load.after(yaml);
    byte[] backup = Files.readAllBytes(folder.resolve("b.db"));
    assertThat(load.after(yaml, THIRD)).isEqualTo("1 2 3");

    Files.write(folder.resolve("b.db"), backup);
    assertThat(load.failure(yaml)).contains("as if one had been restored");
    Files.delete(folder.resolve("b.db"));
    assertThat(load.failure(yaml)).contains("the table t has been dropped");
  }

  @Test
  void withNoTableItIsKeptBesideThePipelineAndAPendingOneStopsTheRun() throws Exception {
    IncrementalLoad load = sqlite();
    Project project = new Project(folder);
    project.run(toFile(load), new Options());
    load.database().execute(THIRD);
    project.run(toFile(load), new Options());
    assertThat(Files.readAllLines(folder.resolve("out.csv")))
        .containsExactly("id,c", "1,1", "2,2", "3,3");

    assertThatThrownBy(() -> load.attempt("state: s.yaml\n" + toFile(load)))
        .hasMessageContaining("rename it to");
    try (Stream<Path> files = Files.list(folder.resolve("p.positions"))) {
      Files.writeString(Path.of(files.findFirst().orElseThrow() + ".pending"), "other");
    }
    assertThat(load.failure(toFile(load))).contains("while it was committing");
  }

  @Test
  void whatWouldLoseRowsIsRefusedAndALimitOnASideBranchIsNot() {
    IncrementalLoad load = sqlite();
    String limited = load.yaml(BY_ID, "few: {type: limit, from: read, with: {rows: 1}}");

    assertThatThrownBy(
            () -> load.attempt(limited.replace("output, from: read", "output, from: few")))
        .hasMessageContaining("would never be taken again");
    assertThatThrownBy(() -> load.attempt(limited.replace("create:", "mode: replace, create:")))
        .hasMessageContaining("would lose the earlier ones");
    assertThat(load.after(limited)).isEqualTo("1 2");
  }

  @Test
  void aPreviewShowsTheNewRowsAndDoesNotMoveIt() {
    IncrementalLoad load = sqlite();
    String yaml = load.yaml(BY_ID);
    load.after(yaml);
    load.database().execute(THIRD);

    assertThat(Project.ENGINE.preview(folder.resolve("p.yaml"), new Options(), "load", 9).rows())
        .hasSize(1);
    assertThat(load.after(yaml)).isEqualTo("1 2 3");
  }

  @Test
  void inPostgresItIsInTheSchemaOfTheTableWhateverTheSearchPath() {
    try (TestDatabase database = Product.POSTGRESQL.create(folder)) {
      IncrementalLoad load = filled(database.execute("create schema dw"));
      String yaml = load.yaml(BY_ID).replace("table: dst", "table: dw.dst");
      assertThat(load.attempt(yaml).failure()).isEmpty();
      String name = database.query("select current_database()").get(0);
      database.execute(THIRD, "alter database " + name + " set search_path = public, dw");

      assertThat(load.after(load.yaml(BY_ID))).isEqualTo("1 2 3");
      assertThat(database.query("select to_regclass('public.millrace_positions')"))
          .containsExactly("null");
    }
  }
}
