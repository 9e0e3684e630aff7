package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.WorkflowTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A listed file is done only when all that was meant for it is, and only for its targets. */
class ListedFileReceiptsTest {
  private static final String LIST = "list: {type: pipeline, with: {file: list.yaml}}\n";
  private static final String MERGE =
      "merge: {type: sql, with: {url: w.db, sql: 'insert into merged select * from stage'}}\n";
  private static final String STOP = "stop: {type: abort}\n";

  @TempDir Path folder;
  private NightlyLoad night;

  @BeforeEach
  void writeFiles() throws IOException {
    night = new NightlyLoad(folder);
    night.write("in/a.csv", "id\n1\n");
    night.write("in/b.csv", "id\n2\n");
    night.writeListingAndLoad();
  }

  private static String into(String table) {
    return "%s: {type: for-each, with: {rows: list, file: one.yaml, parameters: {T: %s}}}\n"
        .formatted(table, table);
  }

  private String stageAndMerge(String mode, String keys) throws IOException {
    night.write(
        "inner.yaml",
        """
        parameters: {PATH: }
        actions:
          stage:
            type: pipeline
            with: {file: one.yaml, parameters: {PATH: '${PATH}', T: stage, MODE: %s}}
        """
                .formatted(mode)
            + MERGE.indent(2));
    return "each: {type: for-each, %s with: {rows: list, file: inner.yaml}}\n".formatted(keys);
  }

  private void succeed(String actions) {
    new WorkflowTrial(folder).succeed(LIST + actions);
  }

  private String failure(String actions) {
    return new WorkflowTrial(folder).failure(LIST + actions);
  }

  private void sql(String statement) {
    new WorkflowTrial(folder)
        .succeed("do: {type: sql, with: {url: w.db, create: true, sql: '" + statement + "'}}");
  }

  private String ids(String table) {
    return night.query("select id from " + table + " order by 1");
  }

  private void rename(String ending, String to) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("list.positions"))) {
      Path file = files.filter(each -> each.toString().endsWith(ending)).findAny().orElseThrow();
      Files.move(file, Path.of(file.toString().replace(ending, to)));
    }
  }

  @Test
  void aFileInSeveralRowsOfALoopIsRefusedAndStaysDue() throws IOException {
    String once = Files.readString(folder.resolve("list.yaml"));
    night.write(
        "list.yaml",
        once.replace("from: files}", "from: [files, again]}")
                .replace("true}}", "true}, send: copy}")
            + "\n  again: {type: dummy, from: files}");
    assertThat(failure(into("t"))).contains("a.csv is in several rows");

    night.write("list.yaml", once);
    succeed(into("t"));
    assertThat(ids("t")).isEqualTo("1 2");
  }

  @Test
  void aWorkflowForOneFileMayLoopOverIt() throws IOException {
    night.write(
        "twice.yaml",
        """
        parameters: {PATH: }
        transforms:
          rows:
            type: grid
            with: {fields: {path: text, t: text}, rows: [['${PATH}', x], ['${PATH}', y]]}
          out: {type: rows-output, from: rows}""");
    night.write(
        "inner.yaml",
        """
        parameters: {PATH: }
        actions:
          parts: {type: pipeline, with: {file: twice.yaml, parameters: {PATH: '${PATH}'}}}
          load: {type: for-each, with: {rows: parts, file: one.yaml}}""");
    String loop = "each: {type: for-each, with: {rows: list, file: inner.yaml}}\n";
    succeed(loop);
    succeed(loop);

    assertThat(List.of(ids("x"), ids("y"))).containsOnly("1 2");
  }

  @Test
  void aFileThatWasOnlyStagedIsGivenAgain() throws IOException {
    String loop = stageAndMerge("replace", "");
    failure(loop);
    sql("create table merged(id integer)");
    succeed(loop);
    succeed(loop);

    assertThat(ids("merged")).isEqualTo("1 2");
  }

  @Test
  void aWorkflowThatFailsAfterItHasAppendedStopsTheNextRunButNotItsRetry() throws IOException {
    String loop = stageAndMerge("append", "retries: 1, retry-pause: 0s,");
    assertThat(failure(loop)).contains("no such table");
    sql("create table merged(id integer)");

    assertThat(failure(loop)).contains("in/a.csv", ".pending");
    assertThat(ids("stage")).isEqualTo("1");
    sql("insert into merged select * from stage; delete from stage; insert into stage values (0)");
    rename(".pending", ".loaded");
    succeed(loop);
    assertThat(ids("merged")).isEqualTo("0 1 2");
  }

  @Test
  void eachOfTwoLoopsGetsEachFileOnce() throws IOException {
    sql("create table u(id integer check (id <> 2))");
    failure(into("t") + into("u"));
    sql("create table v as select * from u; drop table u; alter table v rename to u");
    night.write("in/c.csv", "id\n3\n");

    assertThat(failure(into("t").replaceFirst("t:", "other:") + into("u")))
        .contains("has no such action");
    succeed(into("t") + into("u"));
    succeed(into("t") + into("u"));
    assertThat(ids("t")).isEqualTo("1 2 3");
    assertThat(ids("u")).isEqualTo("1 2 3");
  }

  private static String gate(String yes, String no) {
    return "gate: {type: file-exists, with: {file: go}, on-success: %s, on-failure: %s}\n"
        .formatted(yes, no);
  }

  private static String with(String keys, String action) {
    return action.replaceFirst("\\{", "{" + keys + ", ");
  }

  /** Runs some actions without the file that their gate asks for, and then twice with it. */
  private void openTheGateLater(String actions) throws IOException {
    succeed(actions);
    night.write("go", "");
    night.write("in/c.csv", "id\n3\n");
    succeed(actions);
    succeed(actions);
    assertThat(folder.resolve("list.positions")).isDirectoryNotContaining("glob:**.receipts");
  }

  @Test
  void filesStayNewForALoopThatAForgivenFailureHasPassedBy() throws IOException {
    String actions =
        "prepare: {type: sql, with: {url: w.db, sql: 'delete from ready'}, on-failure: ok}\n"
            + with("on-success: end", into("t"))
            + "ok: {type: success}";
    sql("create table other(id integer)");
    succeed(actions);
    sql("create table ready(id integer)");
    succeed(actions);
    succeed(actions);

    assertThat(ids("t")).isEqualTo("1 2");
  }

  @Test
  void filesStayNewOnlyForTheBranchWhoseTestSaidNo() throws IOException {
    openTheGateLater("both: {parallel: [t, gate]}\n" + into("t") + gate("u", "end") + into("u"));

    assertThat(List.of(ids("t"), ids("u"))).containsOnly("1 2 3");
  }

  @Test
  void filesWaitForALoopBehindAPipelineThatHandsThemOn() throws IOException {
    night.write(
        "pass.yaml", "transforms: {in: {type: rows-input}, out: {type: rows-output, from: in}}");
    openTheGateLater(
        "pass: {type: pipeline, with: {rows: list, file: pass.yaml}}\n"
            + gate("t", "end")
            + into("t").replace("rows: list", "rows: pass"));

    assertThat(ids("t")).isEqualTo("1 2 3");
  }

  @Test
  void filesWaitForALoopInAWorkflowThatIsGivenThem() throws IOException {
    String inner = gate("t", "end") + into("t").replace("rows: list", "rows: latest");
    night.write("inner.yaml", "actions:\n" + inner.indent(2));
    openTheGateLater("inner: {type: workflow, with: {rows: list, file: inner.yaml}}\n");

    assertThat(ids("t")).isEqualTo("1 2 3");
  }

  @Test
  void filesDoNotWaitForTheHandlerOfTheLoopThatLoadsThem() throws IOException {
    openTheGateLater(with("on-success: end, on-failure: u", into("t")) + into("u"));

    assertThat(ids("t")).isEqualTo("1 2 3");
  }

  private String all(String parameters) throws IOException {
    night.write(
        "all.yaml",
        """
        transforms:
          files: {type: rows-input}
          each: {type: for-each, from: files, with: {file: one.yaml, parameters: {%s}}}"""
            .formatted(parameters));
    return "all: {type: pipeline, with: {rows: list, file: all.yaml}}\n";
  }

  @Test
  void aPipelineThatTakesAllTheRowsGetsOnlyThoseThatItLacks() throws IOException {
    String all = all("T: t");
    sql("create table u(id integer check (id = 0))");
    failure(all + into("u"));
    sql("drop table u");
    night.write("in/ab.csv", "id\n3\n");
    succeed(all + into("u"));

    assertThat(ids("u")).isEqualTo("1 2 3");
    assertThat(ids("t")).isEqualTo("1 2 3");
  }

  @Test
  void aStagingTableIsFilledAgainForALaterActionThatFailed() throws IOException {
    Files.delete(folder.resolve("in/b.csv"));
    String stage = into("stage").replace("T: stage", "T: stage, MODE: replace");
    failure(stage + MERGE);
    sql("create table merged(id integer); update stage set id = 0");
    failure(stage + MERGE + STOP);

    assertThat(ids("merged")).isEqualTo("1");
    assertThat(failure(stage + MERGE)).contains("in/a.csv", ".pending");
  }

  @Test
  void aTableThatWasDroppedStopsTheRunUntilTheGapIsAccepted() throws IOException {
    succeed(into("t"));
    sql("drop table t");
    night.write("in/c.csv", "id\n3\n");

    assertThat(failure(into("t"))).contains("the table t has been dropped or emptied");
    rename(".targets", ".accepted");
    succeed(into("t"));
    assertThat(ids("t")).isEqualTo("3");
  }

  @Test
  void soDoesOneThatAnotherPipelineHasMadeAnewAndFilled() throws IOException {
    succeed(into("t"));
    sql("drop table t");
    new WorkflowTrial(folder)
        .succeed(
            "one: {type: pipeline, with: {file: one.yaml, parameters: {PATH: in/b.csv, T: t}}}");

    assertThat(failure(into("t"))).contains("the table t has been dropped and made anew");
    rename(".targets", ".accepted");
    night.write("in/c.csv", "id\n3\n");
    succeed(into("t"));
    succeed(into("t"));
    assertThat(ids("t")).isEqualTo("2 3");
  }

  @Test
  void anotherTableStopsTheRunThoughNoFileIsNew() {
    succeed(into("t"));

    assertThat(failure(into("u"))).contains("the table u was not among the targets");
    succeed(into("t"));
    assertThat(ids("t")).isEqualTo("1 2");
  }

  @Test
  void aTableMayChangeWhileNoFileHasBeenLoaded() {
    sql("create table u(id integer check (id = 0))");
    failure(into("u"));
    succeed(into("t"));

    assertThat(ids("t")).isEqualTo("1 2");
  }
}
