package dev.millrace.engine.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.call.Handover;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.file.BranchThreads;
import dev.millrace.engine.metrics.ActionReport;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.WorkflowReport;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParallelTest {
  @TempDir Path folder;
  Stagehand hand;
  final List<String> done = new CopyOnWriteArrayList<>();
  final Set<String> failsOnce = ConcurrentHashMap.newKeySet();

  @BeforeEach
  void setUp() {
    hand = new Stagehand(folder);
    CyclicBarrier both = new CyclicBarrier(2);
    hand.action("meet", ActionPlan.of(context -> both.await()));
    for (String type : List.of("work", "mail")) {
      hand.types.put(
          type,
          new Action<Stagehand.Say>() {
            @Override
            public ActionPlan plan(Stagehand.Say settings, ActionPlanning planning) {
              ActionPlan plan =
                  ActionPlan.of(
                      context -> {
                        if (failsOnce.remove(settings.text())) {
                          throw new Failure("on purpose");
                        }
                        done.add(settings.text());
                      });
              return type.equals("mail") ? plan.notifying().changingNothing() : plan;
            }
          });
    }
  }

  private static List<String> outcomes(WorkflowReport report) {
    return report.actions().stream().map(each -> each.name() + " " + each.outcome()).toList();
  }

  private WorkflowReport resume(WorkflowReport failed, String actions) {
    assertThat(failed.checkpoint().repeats()).isEmpty();
    WorkflowReport.Restart restart = failed.restart().orElseThrow();
    hand.options.from(restart.action()).resume(failed.checkpoint().entries());
    return hand.run(actions);
  }

  @Test
  void branchesCanWaitForEachOtherAndAreReportedInTheOrderOfTheList() {
    WorkflowReport report =
        hand.run(
            """
            b: {type: meet}
            both: {parallel: [a, b]}
            after: {type: say}
            a: {type: meet, on-success: more}
            more: {type: say}
            """);
    assertThat(outcomes(report))
        .containsExactly(
            "both SUCCEEDED", "a SUCCEEDED", "more SUCCEEDED", "b SUCCEEDED", "after SUCCEEDED");
  }

  @Test
  void aFailureLetsTheOtherBranchesFinishAndThenFailsTheWhole() {
    CountDownLatch failed = new CountDownLatch(1);
    hand.action("tell", ActionPlan.of(context -> failed.countDown()));
    hand.action("late", ActionPlan.of(context -> failed.await()));
    WorkflowReport report =
        hand.run(
            """
            all: {parallel: [a, b, c], on-failure: alerts}
            a: {type: fail, on-failure: tell}
            tell: {type: tell}
            b: {type: late}
            c: {type: fail, on-failure: fine}
            fine: {type: fine}
            after: {type: say, with: {text: after}, on-success: end}
            alerts: {parallel: [alert]}
            alert: {type: say, with: {text: "${failure:action}: ${failure:message}"}}
            """);
    assertThat(report.status()).isEqualTo(Report.Status.FAILED);
    assertThat(outcomes(report)).contains("b SUCCEEDED");
    assertThat(hand.said).containsExactly("all: a failed: on purpose");
  }

  @Test
  void theTimeoutOfABranchStopsOnlyThatAndTheTimeoutOfTheWholeStopsAll() {
    String branches = "a: {type: hang%s}\nb: {type: %s}";
    assertThat(
            outcomes(
                hand.run(
                    "all: {parallel: [a, b]}\n" + branches.formatted(", timeout: 1ms", "say"))))
        .containsExactly("all FAILED", "a FAILED", "b SUCCEEDED");
    WorkflowReport report =
        hand.run("all: {parallel: [a, b], timeout: 20ms}\n" + branches.formatted("", "hang"));
    assertThat(report.failure().orElseThrow().message()).contains("longer than its timeout");
    assertThat(report.actions())
        .extracting(ActionReport::outcome)
        .doesNotContain(ActionReport.Outcome.SUCCEEDED);
  }

  @Test
  void anInterruptStopsEveryBranchAndARestartLeavesOutWhatWasDone() throws Exception {
    CountDownLatch waiting = new CountDownLatch(2);
    CountDownLatch open = new CountDownLatch(1);
    hand.action(
        "gate",
        ActionPlan.of(
            context -> {
              waiting.countDown();
              open.await();
            }));
    String actions =
        """
        all: {parallel: [a, b]}
        a: {type: work, with: {text: a}, on-success: a2}
        a2: {type: gate, on-failure: handler}
        handler: {type: work, with: {text: handler}}
        b: {type: gate}
        """;
    FutureTask<WorkflowReport> run = new FutureTask<>(() -> hand.run(actions));
    Thread thread = new Thread(run);
    thread.start();
    waiting.await();
    thread.interrupt();
    assertThat(outcomes(run.get()))
        .containsExactly("all CANCELLED", "a SUCCEEDED", "a2 CANCELLED", "b CANCELLED");
    open.countDown();
    assertThat(resume(run.get(), actions).succeeded()).isTrue();
    assertThat(done).containsExactly("a");
  }

  @Test
  void aBranchSeesOnlyItsOwnValuesAndLaterActionsSeeThemAll() {
    hand.run(
        """
        first: {type: set, with: {values: {A: old}}}
        all: {parallel: [a, b]}
        a: {type: set, with: {values: {A: new}}, on-success: a2}
        a2: {type: meet}
        b: {type: meet, on-success: b2}
        b2: {type: set, with: {values: {B: "${A}"}}}
        after: {type: say, with: {text: "${A} ${B}"}}
        """);
    assertThat(hand.said).containsExactly("new old");
  }

  @Test
  void twoBranchesCannotSetOneParameter() {
    assertThat(
            hand.problems(
                """
                all: {parallel: [a, b]}
                a: {type: set, with: {values: {N: 1}}}
                b: {type: set, with: {values: {N: 2}}}
                """))
        .singleElement()
        .asString()
        .contains("w.yaml:2: all: the branches that start at \"a\" and \"b\" both set N");
    Handover unannounced = new Handover(Map.of("N", new Argument("1", folder)), null);
    hand.action("quiet", ActionPlan.of(context -> context.handOn(unannounced)));
    assertThat(hand.run("all: {parallel: [a, b]}\na: {type: quiet}\nb: {type: quiet}").failure())
        .hasValueSatisfying(failure -> assertThat(failure.message()).contains("both set N"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          parallel: [a, b]               | on-success: c    | on-success: c | no route can lead there from outside
          parallel: [a, b], on-failure: a| retries: 0       | retries: 0    | no route can lead there from outside
          parallel: [a, b]               | on-failure: all  | retries: 0    | leads back to it
          parallel: [a, a]               | retries: 0       | retries: 0    | starts two branches
          parallel: [a, x]               | retries: 0       | retries: 0    | parallel names no action
          parallel: []                   | retries: 0       | retries: 0    | the first action of each branch
          parallel: [a, b], type: say    | retries: 0       | retries: 0    | has no type or with
          """)
  void branchesThatFormNoTreeAreRefused(String all, String a, String b, String problem) {
    String actions = "all: {%s}\na: {type: say, %s}\nb: {type: say, %s}\nc: {type: say}";
    assertThat(hand.problems(actions.formatted(all, a, b)))
        .singleElement()
        .asString()
        .contains(problem);
  }

  private static final String WORK =
      """
      before: {type: work, with: {text: before}}
      all: {parallel: [a, inner, m, s], retries: %s, retry-pause: 0s}
      a: {type: work, with: {text: a}, on-success: a2}
      a2: {type: work, with: {text: a2}}
      inner: {parallel: [b, c], on-success: d}
      b: {type: work, with: {text: b}}
      c: {type: work, with: {text: c}}
      d: {type: work, with: {text: d}}
      m: {type: mail, with: {text: m}}
      s: {type: set, with: {values: {S: s}}, on-success: s2}
      s2: {type: work, with: {text: s2}}
      after: {type: work, with: {text: "after ${S}"}}
      """;

  private void assertAllDoneOnce() {
    assertThat(done)
        .containsExactlyInAnyOrder("before", "a", "a2", "b", "c", "d", "m", "s2", "after s");
  }

  @ParameterizedTest
  @CsvSource({"a, a", "a2, a2", "c, a2", "d, m", "s2, b"})
  void aRestartDoesWhatIsLeftAndNothingElse(String one, String another) {
    failsOnce.addAll(List.of(one, another));
    WorkflowReport failed = hand.run(WORK.formatted(0));
    assertThat(failed.restart().orElseThrow().action()).isEqualTo("all");
    assertThat(resume(failed, WORK.formatted(0)).succeeded()).isTrue();
    assertAllDoneOnce();
  }

  @ParameterizedTest
  @CsvSource({"a, a2", "d, m", "s2, a"})
  void soDoesARetry(String one, String another) {
    failsOnce.addAll(List.of(one, another));
    assertThat(hand.run(WORK.formatted(2)).succeeded()).isTrue();
    assertAllDoneOnce();
  }

  @Test
  void branchesThatWantOneLockTakeTurns() {
    AtomicInteger holders = new AtomicInteger();
    hand.action(
        "locked",
        ActionPlan.of(
            context -> {
              try (Closeable unused =
                  context.hold(locks -> locks.hold(folder.resolve("out"), "out"))) {
                done.add("holders: " + holders.incrementAndGet());
                holders.decrementAndGet();
              }
            }));
    hand.run("all: {parallel: [a, b]}\na: {type: locked}\nb: {type: locked}");
    assertThat(done).containsExactly("holders: 1", "holders: 1");
  }

  @Test
  void rowsDoNotLeaveTheirBranch() {
    hand.save("p.yaml", "transforms", "in: {type: given}");
    assertThat(
            hand.problems(
                """
                all: {parallel: [a]}
                a: {type: say}
                after: {type: feed, with: {file: p.yaml, rows: a}}
                """))
        .singleElement()
        .asString()
        .contains("\"a\" is in a parallel branch, and its rows stay there");
  }

  @Test
  void aRunCannotStartInsideABranch() {
    hand.options.from("a2");
    assertThatThrownBy(() -> hand.check(WORK.formatted(0)))
        .hasMessageContaining("\"a2\" is in a parallel branch");
  }

  @Test
  void branchesShareTheMemory() {
    hand.action("size", ActionPlan.of(context -> done.add("" + BranchThreads.shareOf(120))));
    hand.run(
        """
        all: {parallel: [a, inner]}
        inner: {parallel: [b, c]}
        a: {type: size}
        b: {type: size}
        c: {type: size}
        after: {type: size}
        """);
    assertThat(done).containsExactlyInAnyOrder("60", "30", "30", "120");
  }
}
