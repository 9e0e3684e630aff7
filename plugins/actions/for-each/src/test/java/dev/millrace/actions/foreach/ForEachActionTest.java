package dev.millrace.actions.foreach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.metrics.ActionReport;
import dev.millrace.testkit.WorkflowTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForEachActionTest {
  private static final String LIST = "list: {type: pipeline, with: {file: list.yaml}}\n";

  @TempDir Path folder;

  private final List<String> visits = new CopyOnWriteArrayList<>();
  private final List<String> failingOnce = new CopyOnWriteArrayList<>();

  record Visit(String text) {}

  /** Notes its text, and fails once for each time that the text is listed. */
  private final class Visitor implements Action<Visit> {
    @Override
    public ActionPlan plan(Visit visit, ActionPlanning planning) {
      return ActionPlan.of(
          context -> {
            visits.add(visit.text());
            if (failingOnce.remove(visit.text())) {
              throw new Failure("not now");
            }
          });
    }
  }

  private WorkflowTrial trial(String fields, String rows, String parameters, String text)
      throws IOException {
    Files.writeString(
        folder.resolve("list.yaml"),
        """
        transforms:
          rows: {type: grid, with: {fields: %s, rows: %s}}
          out: {type: rows-output, from: rows}
        """
            .formatted(fields, rows));
    Files.writeString(
        folder.resolve("child.yaml"),
        """
        parameters: %s
        actions:
          visit: {type: visit, with: {text: "%s"}}
        """
            .formatted(parameters, text));
    return new WorkflowTrial(folder).type("visit", new Visitor());
  }

  private WorkflowTrial names(String rows) throws IOException {
    return trial("{name: text}", rows, "{NAME: nobody}", "${NAME}");
  }

  private static String each(String settings) {
    return retried(0, settings);
  }

  private static String retried(int retries, String settings) {
    return LIST
        + "each: {type: for-each, retries: %s, retry-pause: 0ms, with: {rows: list, file: child.yaml, %s}}"
            .formatted(retries, settings);
  }

  @Test
  void fieldsFillTheParametersOfTheirNamesInAnyCase() throws IOException {
    trial(
            "{day: date, Price: decimal, other: text}",
            "[[2024-03-10, 12.50, null]]",
            "{DAY: , price: , SHOP: main}",
            "${DAY} ${price} ${SHOP}")
        .succeed(each(""));
    assertThat(visits).containsExactly("2024-03-10 12.50 main");
  }

  @Test
  void anExactNameWinsAndTwoAlikeAreRefused() throws IOException {
    trial("{name: text, NAME: text}", "[[a, b]]", "{NAME: }", "${NAME}").succeed(each(""));
    assertThat(visits).containsExactly("b");
    assertThat(
            trial("{name: text, Name: text}", "[[a, b]]", "{NAME: }", "${NAME}").refusal(each("")))
        .contains("choose with fields: {NAME: name}");
  }

  @Test
  void fixedParametersWinAndAMapReplacesTheNames() throws IOException {
    WorkflowTrial trial = trial("{a: text, b: text}", "[[1, 2]]", "{A: x, B: y}", "${A}${B}");
    trial.succeed(each("parameters: {A: 9}"));
    trial.succeed(each("fields: {A: b}"));
    trial.succeed(each("fields: {}"));
    assertThat(visits).containsExactly("92", "2y", "xy");
  }

  @Test
  void aValueIsNeverSearchedForParameters() throws IOException {
    names("[['$${env:HOME}']]").succeed(each(""));
    assertThat(visits).containsExactly("${env:HOME}");
  }

  @Test
  void aWrongMapIsRefused() throws IOException {
    assertThat(names("[]").refusal(each("fields: {NAME: nme}"))).contains("did you mean \"name\"?");
    assertThat(names("[]").refusal(each("fields: {NME: name}"))).contains("did you mean \"NAME\"?");
    assertThat(names("[]").refusal(each("fields: {NAME: name}, parameters: {NAME: x}")))
        .contains("under both");
  }

  @Test
  void rowsThatWouldChangeNothingInTheRunsAreRefused() throws IOException {
    WorkflowTrial trial = trial("{path: text}", "[[a]]", "{FILE: in.csv}", "${FILE}");
    assertThat(trial.refusal(each(""))).contains("fields: {PARAMETER: field}");
    assertThat(trial.refusal(each("").replace("child.yaml", "list.yaml")))
        .contains("rows-input", "fields: {PARAMETER: field}");
  }

  @Test
  void noRowsRunNothing() throws IOException {
    names("[]").succeed(each(""));
    assertThat(visits).isEmpty();
  }

  @Test
  void aNullDoesNotFallBackOnTheDefault() throws IOException {
    assertThat(names("[[a], [null], [c]]").failure(each("")))
        .contains("row 2 (name = null)", "NAME needs a value");
    assertThat(visits).containsExactly("a");
  }

  @Test
  void aFailureNamesTheRowAndEndsTheLoop() throws IOException {
    failingOnce.add("b");
    assertThat(names("[[a], [b], [c]]").failure(each("")))
        .contains("row 2 (name = \"b\")", "not now");
    assertThat(visits).containsExactly("a", "b");
  }

  @Test
  void aFailureShowsNoLogin() throws IOException {
    failingOnce.add("x");
    WorkflowTrial trial =
        trial(
            "{id: integer, word: text, url: text}",
            "[[1, hunter2, 'https://me:hunter2@host']]",
            "{ID: , PASSWORD: , URL: }",
            "x");
    assertThat(trial.failure(each("fields: {ID: id, PASSWORD: word, URL: url}")))
        .contains("id = 1")
        .doesNotContain("hunter2");
  }

  @Test
  void aRetryResumesAtTheRowThatFailed() throws IOException {
    failingOnce.addAll(List.of("b", "c"));
    names("[[a], [b], [c], [d]]").succeed(retried(2, ""));
    assertThat(visits).containsExactly("a", "b", "b", "c", "c", "d");
  }

  @Test
  void keepingGoingRunsEveryRowAndFailsAtTheEnd() throws IOException {
    failingOnce.addAll(List.of("a", "c"));
    WorkflowTrial trial = names("[[a], [b], [c], [d]]");
    assertThat(trial.failure(each("keep-going: true")))
        .contains("2 of 4 rows failed, first row 1 (name = \"a\")");
    assertThat(visits).containsExactly("a", "b", "c", "d");
    assertThat(trial.messages()).hasSize(2).last().asString().startsWith("row 3");
  }

  @Test
  void aRetryAfterKeepingGoingRunsOnlyTheRowsThatFailed() throws IOException {
    failingOnce.addAll(List.of("a", "c"));
    names("[[a], [b], [c], [d]]").succeed(retried(1, "keep-going: true"));
    assertThat(visits).containsExactly("a", "b", "c", "d", "a", "c");
  }

  @Test
  void theFileIsCheckedThoughTheRowsAreNotKnownYet() throws IOException {
    WorkflowTrial trial = names("[]");
    Files.writeString(
        folder.resolve("list.yaml"),
        """
        transforms:
          rows: {type: csv-input, with: {file: names.csv}}
          out: {type: rows-output, from: rows}
        """);
    Files.writeString(folder.resolve("names.csv"), "name\na\n");
    String first = "first: {type: visit, with: {text: first}}\n";
    assertThat(trial.refusal(first + each("fields: {NME: name}")))
        .contains("did you mean \"NAME\"?");
    assertThat(trial.check(first + each("")).deferredProblems()).isEmpty();
    trial.succeed(first + each(""));
    assertThat(visits).containsExactly("first", "a");
  }

  @Test
  void aLongLoopKeepsNoThreadAndFewReports() throws IOException {
    Files.writeString(
        folder.resolve("list.yaml"),
        """
        transforms:
          rows: {type: generate, with: {rows: 2000}}
          ids: {type: sequence, from: rows, with: {field: id}}
          out: {type: rows-output, from: ids}
        """);
    Files.writeString(folder.resolve("child.yaml"), "transforms: {in: {type: rows-input}}");
    int before = Thread.activeCount();
    ActionReport each = new WorkflowTrial(folder).succeed(each("")).action("each");
    assertThat(each.runs().size() + each.omitted()).isEqualTo(2000);
    assertThat(each.runs()).hasSizeLessThan(200);
    assertThat(Thread.activeCount()).isLessThan(before + 20);
  }
}
