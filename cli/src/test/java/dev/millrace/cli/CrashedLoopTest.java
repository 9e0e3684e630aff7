package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.file.FileTransaction;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Transaction;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A loop over new files that ends between a call's commit and the file's receipt. */
class CrashedLoopTest {
  private static final String SQLITE = "url: w.db";
  private static final String APPEND =
      "add: {type: csv-output, from: crash, with: {file: all.csv, append: true}}";

  @TempDir Path folder;
  private NightlyLoad night;
  private final Crash crash = new Crash();

  enum Moment {
    NEVER,
    BEFORE_COMMITS,
    AFTER_DATABASES
  }

  /** Ends a commit at some moment, which leaves the receipts as a kill would. */
  public static final class Crash implements Transform<Crash.Settings> {
    public record Settings() {}

    volatile Moment moment = Moment.NEVER;

    @Override
    public Plan plan(Settings settings, Planning planning) {
      return Plan.eachBatch(
              context -> {
                context.shared(this, Ending.class, () -> new Ending(moment));
                return context::emit;
              })
          .writing();
    }
  }

  private record Ending(Moment moment) implements FileTransaction {
    @Override
    public Optional<?> target() {
      return Optional.empty();
    }

    @Override
    public boolean goesLast() {
      return moment == Moment.BEFORE_COMMITS;
    }

    @Override
    public void beforeCommits(List<Transaction> all) {
      throw new Failure("crash");
    }

    @Override
    public void prepare() {}

    @Override
    public void commit() {
      if (moment == Moment.AFTER_DATABASES) {
        throw new Failure("crash");
      }
    }

    @Override
    public void abort() {}
  }

  @BeforeEach
  void writeFiles() throws IOException {
    night = new NightlyLoad(folder);
    night.write("in/b.csv", "id\n2\n");
    night.write("in/c.csv", "id\n3\n");
    night.write(
        "list.yaml",
        """
        transforms:
          files: {type: list-files, with: {files: in, incremental: true}}
          out: {type: rows-output, from: files}""");
    loopOver("one.yaml");
  }

  private void loopOver(String file) throws IOException {
    night.write(
        "night.yaml",
        """
        actions:
          list: {type: pipeline, with: {file: list.yaml}}
          each: {type: for-each, with: {rows: list, file: %s}}"""
            .formatted(file));
  }

  private static String table(String database, String more) {
    return "load: {type: table-output, from: crash, with: {%s, create: true, %s}}"
        .formatted(database, more);
  }

  private void loadBy(String... outputs) throws IOException {
    night.write(
        "one.yaml",
        """
        parameters: {PATH: }
        transforms:
          read: {type: csv-input, with: {file: '${PATH}', fields: {id: integer}}}
          crash: {type: crash, from: read, send: copy}
        """
            + String.join("\n", outputs).indent(2));
  }

  /** Returns the failure, or empty text. */
  private String run(Moment moment) {
    crash.moment = moment;
    try (Engine engine =
        new Engine(Catalog.ofClassPath(getClass().getClassLoader(), Map.of("crash", crash)))) {
      return engine
          .open(folder.resolve("night.yaml"), new Options())
          .run()
          .failure()
          .map(RunFailure::message)
          .orElse("");
    }
  }

  private List<Path> pending() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("list.positions"))) {
      return files.filter(file -> file.toString().endsWith(".pending")).toList();
    }
  }

  private String ids() {
    return night.query("select id from t order by 1");
  }

  @ParameterizedTest
  @EnumSource
  void theDatabaseTellsWhetherAFileHasArrived(Product product) throws IOException {
    try (TestDatabase database = product.create(folder)) {
      loadBy(table(database.settings(), "table: t"));
      assertThat(run(Moment.AFTER_DATABASES)).contains("crash");
      assertThat(run(Moment.BEFORE_COMMITS)).contains("crash");
      assertThat(database.query("select id from t")).containsExactly("2");
      assertThat(pending()).hasSize(1);
      night.write("in/a.csv", "id\n1\n");

      assertThat(run(Moment.NEVER) + run(Moment.NEVER)).isEmpty();
      assertThat(database.query("select id from t order by 1")).containsExactly("1", "2", "3");
      assertThat(pending()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whereNoMarkerCanTellTheUserChooses(boolean arrived) throws IOException {
    loadBy(APPEND);
    run(Moment.BEFORE_COMMITS);
    Path word = pending().get(0);
    assertThat(run(Moment.NEVER)).contains("b.csv", word.toString(), "delete it");

    if (arrived) {
      Files.move(word, Path.of(word.toString().replace(".pending", ".loaded")));
    } else {
      Files.delete(word);
    }

    assertThat(run(Moment.NEVER) + run(Moment.NEVER)).isEmpty();
    assertThat(folder.resolve("all.csv")).hasContent(arrived ? "id\n3" : "id\n2\n3");
  }

  @Test
  void aTableThatHasTheRowsDoesNotSpeakForAFile() throws IOException {
    loadBy(table(SQLITE, "table: t"), APPEND);
    run(Moment.AFTER_DATABASES);

    assertThat(run(Moment.NEVER)).contains("ended while it was loading");
    assertThat(ids()).isEqualTo("2");
  }

  @Test
  void aPipelineWithOtherTablesDoesNotGoByTheMarker() throws IOException {
    loadBy(table(SQLITE, "table: t"));
    run(Moment.AFTER_DATABASES);
    loadBy(table(SQLITE, "table: u"));
    assertThat(run(Moment.NEVER)).contains("the table u was not among the targets");
    Path targets =
        Path.of(pending().get(0).toString().replaceFirst("\\.receipts\\..*", ".targets"));
    Files.move(targets, Path.of(targets.toString().replace(".targets", ".accepted")));

    assertThat(run(Moment.NEVER)).contains("ended while it was loading");
  }

  @Test
  void anUpsertIsSimplyRepeated() throws IOException {
    loadBy(table(SQLITE, "table: t, mode: upsert, keys: id"));
    run(Moment.AFTER_DATABASES);

    assertThat(run(Moment.NEVER)).isEmpty();
    assertThat(ids()).isEqualTo("2 3");
  }

  @Test
  void aFileInDoubtIsStillNoticedToChangeAndMayGoMissingForANight() throws IOException {
    loadBy(table(SQLITE, "table: t"));
    run(Moment.BEFORE_COMMITS);
    night.write("in/b.csv", "id\n22\n");
    assertThat(run(Moment.NEVER)).contains("b.csv has changed");
    Files.delete(folder.resolve("in/b.csv"));
    assertThat(run(Moment.NEVER)).isEmpty();
    night.write("in/b.csv", "id\n2\n");

    assertThat(run(Moment.NEVER)).isEmpty();
    assertThat(ids()).isEqualTo("2 3");
  }

  @Test
  void aWorkflowThatEndsInACommitStopsTheNextRun() throws IOException {
    loadBy(table(SQLITE, "table: t"));
    night.write(
        "steps.yaml",
        "parameters: {PATH: }\nactions:\n  one: {type: pipeline, with: {file: one.yaml, inherit: true}}");
    loopOver("steps.yaml");
    run(Moment.AFTER_DATABASES);

    assertThat(run(Moment.NEVER)).contains("ended while it was loading");
    Path word = pending().get(0);
    Files.move(word, Path.of(word.toString().replace(".pending", ".loaded")));
    assertThat(run(Moment.NEVER) + run(Moment.NEVER)).isEmpty();
    assertThat(ids()).isEqualTo("2 3");
  }
}
