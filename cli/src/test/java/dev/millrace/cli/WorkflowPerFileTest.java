package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.run.Failure;
import dev.millrace.testkit.WorkflowTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A nested workflow that is given new files, and succeeds without doing all that it could. */
class WorkflowPerFileTest {
  private static final String LIST = "list: {type: pipeline, with: {file: list.yaml}}\n";
  private static final String EACH =
      "each: {type: for-each, with: {rows: list, file: inner.yaml}}\n";
  private static final String GATE =
      "gate: {type: file-exists, with: {file: go}, on-failure: end}\n";
  private static final String OK = "ok: {type: success}\n";
  private static final String MERGE = sql("merge", "insert into merged select * from stage");

  @TempDir Path folder;
  private NightlyLoad night;

  @BeforeEach
  void writeFiles() throws IOException {
    night = new NightlyLoad(folder);
    night.write("in/a.csv", "id\n1\n");
    night.writeListingAndLoad();
    new WorkflowTrial(folder)
        .succeed(sql("make", "create table merged(id integer); create table notes(note text)"));
  }

  private static String sql(String name, String statement) {
    return "%s: {type: sql, with: {url: w.db, create: true, sql: '%s'}}\n"
        .formatted(name, statement);
  }

  private static String load(String table) {
    return "%s: {type: pipeline, with: {file: one.yaml, inherit: true, parameters: {T: %s}}}\n"
        .formatted(table, table);
  }

  private static String stage() {
    return load("stage").replace("T:", "MODE: replace, T:");
  }

  private static String loop(String rows, String table) {
    return "%s: {type: for-each, with: {rows: %s, file: one.yaml, parameters: {T: %s}}}\n"
        .formatted(table, rows, table);
  }

  private static String with(String keys, String action) {
    return action.replaceFirst("\\{", "{" + keys + ", ");
  }

  private void inner(String actions) throws IOException {
    save("inner.yaml", actions);
  }

  private void save(String file, String actions) throws IOException {
    night.write(file, "parameters: {PATH: none}\nactions:\n" + actions.indent(2));
  }

  private void succeed(String actions) {
    new WorkflowTrial(folder).succeed(LIST + actions);
  }

  private String ids(String table) {
    return night.query("select id from " + table + " order by 1");
  }

  private void assertNothingIsDue() {
    assertThat(folder.resolve("list.positions")).isDirectoryNotContaining("glob:**.receipts*");
  }

  /** Runs twice without the file that the gate asks for, and twice with it and a further file. */
  private void openTheGateLater(String actions) throws IOException {
    succeed(actions);
    succeed(actions);
    night.write("go", "");
    night.write("in/b.csv", "id\n2\n");
    succeed(actions);
    succeed(actions);
    assertNothingIsDue();
  }

  @Test
  void aFileStaysNewWhileATestPassesItsLoadBy() throws IOException {
    inner(sql("prepare", "delete from notes") + GATE + load("t"));
    openTheGateLater(EACH);

    assertThat(ids("t")).isEqualTo("1 2");
  }

  @Test
  void aFileThatIsNotLoadedIsNotTakenAwayAfterTheLoop() throws IOException {
    inner(GATE + load("t"));
    openTheGateLater(EACH + "tidy: {type: files, with: {rows: list, fields: {delete: path}}}");

    assertThat(ids("t")).isEqualTo("1 2");
    assertThat(folder.resolve("in")).isEmptyDirectory();
  }

  @Test
  void aFileThatAFailedRunLeftInAStagingTableIsNotLostWhenThatIsEmptied() throws IOException {
    new WorkflowTrial(folder).succeed(sql("make", "create table stage(id integer)"));
    String actions = sql("clear", "delete from stage") + loop("list", "stage") + MERGE;
    night.write("in/b.csv", "id\nx\n");
    assertThat(new WorkflowTrial(folder).failure(LIST + actions)).contains("not an integer");
    night.write("in/b.csv", "id\n2\n");

    assertThat(new WorkflowTrial(folder).failure(LIST + actions)).contains("a.csv", "emptied");
    try (var pending = Files.newDirectoryStream(folder.resolve("list.positions"), "*.pending")) {
      Files.delete(pending.iterator().next());
    }
    succeed(actions);
    succeed(actions);

    assertThat(ids("merged")).isEqualTo("1 2");
    assertNothingIsDue();
  }

  @Test
  void theLoadsThatHaveHadItAreLeftOutAtAnyDepthAndInAnyBranch() throws IOException {
    save("deep.yaml", load("u") + GATE + load("v"));
    inner(
        "both: {parallel: [t, deep]}\n"
            + load("t")
            + "deep: {type: workflow, with: {file: deep.yaml, inherit: true}}");
    openTheGateLater(EACH);

    assertThat(List.of(ids("t"), ids("u"), ids("v"))).containsOnly("1 2");
  }

  @Test
  void aLoadThatHasHadItMayNotBeRenamed() throws IOException {
    inner(load("t") + GATE + load("u"));
    succeed(EACH);
    inner(load("t").replaceFirst("t:", "other:") + GATE + load("u"));

    assertThat(new WorkflowTrial(folder).failure(LIST + EACH)).contains("has no such action");
    assertThat(ids("t")).isEqualTo("1");
  }

  @Test
  void aWorkflowThatGetsTheRowsTreatsOneFileAsItDoesMany() throws IOException {
    inner(loop("latest", "t") + sql("note", "delete from notes") + GATE + loop("latest", "u"));
    openTheGateLater("all: {type: workflow, with: {rows: list, file: inner.yaml}}");

    assertThat(List.of(ids("t"), ids("u"))).containsOnly("1 2");
  }

  @Test
  void aFileWhoseFailureWasNotedAndForgivenCanBeMended() throws IOException {
    night.write("in/a.csv", "id\nwrong\n");
    night.write("in/b.csv", "id\n2\n");
    inner(
        with("on-success: end, on-failure: note", load("t"))
            + sql("note", "insert into notes values (:PATH)")
            + OK);
    succeed(EACH);
    night.write("in/a.csv", "id\n1\n");
    succeed(EACH);
    succeed(EACH);

    assertThat(ids("t")).isEqualTo("1 2");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFileThatWasOnlyStagedStaysNew(boolean isForgiven) throws IOException {
    String failing = with("on-failure: ok", MERGE.replace("merged", "missing")) + OK;
    inner(stage() + (isForgiven ? failing : GATE + MERGE));
    succeed(EACH);
    inner(stage() + GATE + MERGE);
    openTheGateLater(EACH);

    assertThat(ids("merged")).isEqualTo("1 2");
  }

  @Test
  void soDoesOneThatTheOutermostWorkflowHasOnlyStaged() throws IOException {
    inner(stage());
    succeed(EACH + GATE + MERGE);
    night.write("go", "");
    succeed(EACH + GATE + MERGE);
    assertNothingIsDue();

    assertThat(ids("merged")).isEqualTo("1");
  }

  @Test
  void whereNeitherGoingOnNorStartingOverIsSafeTheNextRunAsks() throws IOException {
    inner(sql("empty", "drop table if exists stage") + load("stage") + GATE + MERGE);
    succeed(EACH);

    assertThat(new WorkflowTrial(folder).failure(LIST + EACH))
        .contains("in/a.csv", "only in part", ".pending");
  }

  @Test
  void aFileThatNothingHasUsedStaysNew() throws IOException {
    inner(GATE + "send: {type: files, with: {copy: '${PATH}', to: out/}}");
    openTheGateLater(EACH);

    assertThat(folder.resolve("out").toFile().list()).containsOnly("a.csv", "b.csv");
  }

  @Test
  void oneThatWasOnlyCopiedForALoadDoesNotCountAsLoaded() throws IOException {
    inner(
        "copy: {type: files, with: {copy: '${PATH}', to: now.csv}}\n"
            + GATE
            + "t: {type: pipeline, with: {file: now.yaml}}");
    night.write("now.yaml", NightlyLoad.yaml("csv-input", "file: now.csv, fields: {id: integer}"));
    succeed(EACH);

    assertThat(new WorkflowTrial(folder).failure(LIST + EACH)).contains("only in part");
  }

  @Test
  void aRetryRemembersWhatTheFirstAttemptPassedBy() throws IOException {
    night.write("flag", "");
    inner(GATE.replace("end", "u") + load("t") + load("u") + "fail: {type: flaky}");
    WorkflowTrial trial =
        new WorkflowTrial(folder)
            .type(
                "flaky",
                new Action<Nothing>() {
                  @Override
                  public ActionPlan plan(Nothing settings, ActionPlanning planning) {
                    return ActionPlan.of(
                        context -> {
                          if (Files.deleteIfExists(folder.resolve("flag"))) {
                            throw new Failure("not yet");
                          }
                        });
                  }
                });
    String actions = LIST + with("retries: 1, retry-pause: 0s", EACH);
    trial.succeed(actions);
    night.write("go", "");

    assertThat(trial.failure(actions)).contains("only in part");
    assertThat(ids("u")).isEqualTo("1");
  }

  record Nothing() {}

  @Test
  void alternativesAndStepsThatDoNotNeedTheFileDoNotHoldItBack() throws IOException {
    night.write("in/b.csv", "id\n2\n");
    inner(
        "known: {type: table-exists, with: {url: w.db, table: notes}, on-success: which, on-failure: make}\n"
            + sql("make", "create table notes(note text)")
            + "which: {type: if, with: {condition: \"ends_with(:PATH, 'a.csv')\"}, on-failure: u}\n"
            + with("on-success: note", load("t"))
            + load("u")
            + sql("note", "insert into notes values (:PATH)")
            + GATE
            + sql("tidy", "delete from notes")
            + "keep: {type: files, with: {copy: '${PATH}', to: out/}}");
    succeed(EACH);

    assertNothingIsDue();
    assertThat(List.of(ids("t"), ids("u"))).containsExactly("1", "2");
  }

  @Test
  void norDoesALoadWhoseHandlerHasLoadedIt() throws IOException {
    inner(
        with("on-success: end, on-failure: u", load("merged").replace("T: merged", "T: notes"))
            + load("u")
            + OK);
    succeed(EACH);
    succeed(EACH);

    assertThat(ids("u")).isEqualTo("1");
  }

  private static String branch(String table, String listing) {
    return "list-%s: {type: pipeline, with: {file: %s}, on-success: %s}\n"
            .formatted(table, listing, table)
        + loop("list-" + table, table);
  }

  @Test
  void branchesMayNotRunTheSameListing() {
    String actions =
        "both: {parallel: [list-t, list-u]}\n"
            + branch("t", "list.yaml")
            + branch("u", "list.yaml");

    assertThat(new WorkflowTrial(folder).refusal(actions))
        .contains("\"list-t\" and \"list-u\"", "list.yaml", "once");
  }

  @Test
  void whereOnlyTheRunCanTellThatTheLaterOneFails() throws IOException {
    night.write(
        "list.yaml", "parameters: {DAY: }\n" + Files.readString(folder.resolve("list.yaml")));
    String listing = "list.yaml, parameters: {DAY: '${DAY}'}";
    String actions =
        "day: {type: set, with: {parameters: {DAY: monday}}}\nboth: {parallel: [list-t, list-u]}\n"
            + branch("t", listing)
            + branch("u", listing);

    assertThat(new WorkflowTrial(folder).failure(actions)).contains("both take what is new");
  }

  @Test
  void theyMayIfEachHasAPositionOfItsOwn() throws IOException {
    night.write(
        "list.yaml",
        "parameters: {T: }\nstate: ${T}.yaml\n" + Files.readString(folder.resolve("list.yaml")));
    String actions =
        "both: {parallel: [list-t, list-u]}\n"
            + branch("t", "list.yaml, parameters: {T: t}")
            + branch("u", "list.yaml, parameters: {T: u}");
    new WorkflowTrial(folder).succeed(actions);
    night.write("in/b.csv", "id\n2\n");
    new WorkflowTrial(folder).succeed(actions);

    assertThat(List.of(ids("t"), ids("u"))).containsOnly("1 2");
  }
}
