package dev.millrace.engine.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.engine.Specimens;
import dev.millrace.engine.Workbench;
import dev.millrace.engine.plan.PlannedTransform;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
  private static final String SOURCE = "rows: {type: numbers, with: {rows: 3}}\n";

  @TempDir Path folder;
  Workbench bench;

  @BeforeEach
  void setUp() {
    bench = new Workbench(folder).type("idle", planning -> Plan.of(context -> {}));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x: {type: pas, from: rows}                            | unknown type "pas"; did you mean "pass"?
          x: {type: pass, from: row}                            | "row"; did you mean "rows"?
          x: {type: pass, from: rows.error}                     | no output "error"; did you mean "errors"?
          x: {type: pass, from: rows, copys: 2}                 | unknown key "copys"; did you mean "copies"?
          x: {type: check, from: rows, with: {evrey: 2}}        | unknown setting "evrey"; did you mean "every"?
          x: {type: pass, from: rows, partition-by: [nn]}       | unknown field "nn"; did you mean "n"?
          x: {type: pass, from: rows, copies: 0}                | from 1 to 1,024
          x: {type: pass, from: rows, copies: 99999999999}      | from 1 to 1,024
          x: {type: pass, from: rows, copies: 1.5}              | or auto, not "1.5"
          x: {type: pass, from: rows, send: cpy}                | did you mean "copy"?
          x: {type: pass, from: rows, send: {main: cpy}}        | send of main cannot be "cpy"
          x: {type: pass, from: rows, send: {erors: copy}}      | no output: "erors"; did you mean "errors"?
          x: {type: pass, from: rows, send: [copy]}             | send takes one value, not a list
          x: {type: limit, from: rows, with: {rows: 1}, copies: 2} | cannot run in copies
          x: {type: first, from: rows, partition-by: [k]}       | could part rows with the same key
          x: {type: numbers}                                    | the setting "rows" is required
          x: {type: numbers, with: {rows: "${NOPE}"}}           | unknown parameter "NOPE"
          x: {type: numbers, with: {rows: "${env:NOT_SET_42}"}} | NOT_SET_42 is not set
          x: {type: numbers, with: {rows: ${N}}}                | put quotes around
          x: {type: numbers, with: {rows: [1]}}                 | takes one value, not a list
          x: {type: idle, from: rows}                           | is a source
          x: {type: pass}                                       | needs rows to read
          x: {type: add-count, from: rows}                      | needs an input called side
          x: {type: pass, from: {main: rows, mian: rows}}       | no input "mian"
          x: {type: pass, from: [rows, rows]}                   | twice
          x: {type: pass, from: [rows, rows.errors]}            | must have the same fields
          x: {type: pass, from: [rows, x]}                      | cycle, x -> x
          x: {type: pass, from: []}                             | from is an empty list
          x: {from: rows}                                       | the key "type" is required
          x: pass                                               | must be a map
          rows: {type: pass}                                    | duplicate key "rows"; it is on line 2 too
          """)
  void aMistakeIsRefusedWithItsLine(String line, String message) {
    assertThat(bench.problems(SOURCE + line))
        .singleElement()
        .asString()
        .startsWith("3: ")
        .contains(message);
  }

  public record TwoNames(String title, String field) {}

  public static final class Titled implements Transform<TwoNames> {
    @Override
    public Plan plan(TwoNames settings, Planning planning) {
      planning.input().indexOf(settings.field());
      return Plan.eachBatch(context -> context::emit);
    }
  }

  @Test
  void aProblemIsOnItsOwnLineThoughAnEarlierOneHasTheSameText() {
    String titled = "x:\n  type: titled\n  from: rows\n  with:\n    title: nn\n    field: nn\n";

    assertThat(bench.type("titled", new Titled()).problems(SOURCE + titled))
        .singleElement()
        .asString()
        .startsWith("8: ");
  }

  @Test
  void allProblemsComeAtOnceWithoutEchoesDownstream() {
    assertThat(
            bench.problems(
                """
                a:
                  type: numbers
                  with:
                    rows: many
                b: {type: check, from: a, with: {evry: 1}, copys: 2}
                c: {type: pass, from: b}
                d: {type: pass, from: e}
                e: {type: pass, from: d}
                """))
        .extracting(problem -> problem.substring(0, 4))
        .containsExactly("5: a", "6: b", "6: b", "8: d");
  }

  @Test
  void aRefusalIsPlacedAtTheSettingThatItNames() {
    bench.type(
        "picky",
        new Transform<Specimens.Named>() {
          @Override
          public Plan plan(Specimens.Named settings, Planning planning) {
            planning.input().indexOf(settings.name());
            return Plan.eachRow(row -> {});
          }
        });

    assertThat(bench.problems(SOURCE + "x:\n  type: picky\n  from: rows\n  with:\n    name: rows"))
        .containsExactly("7: x: unknown field \"rows\"; choose from n, k");
  }

  @Test
  void aPluginThatThrowsWhilePlanningIsRefused() {
    bench.type(
        "broken",
        planning -> {
          throw new NoClassDefFoundError("org/example/Gone");
        });

    assertThat(bench.problems("x: {type: broken}"))
        .singleElement()
        .asString()
        .contains("the plugin failed", "Gone");
  }

  @Test
  void tooLittleMemoryToPlanIsNotBlamedOnThePlugin() {
    bench.type(
        "hungry",
        planning -> {
          throw new OutOfMemoryError("Java heap space");
        });

    assertThat(bench.problems("x: {type: hungry}"))
        .singleElement()
        .asString()
        .contains("out of memory; give Java more");
  }

  @Test
  void aTransformNamedLikeAnOutputWins() {
    bench.succeed(
        """
        check: {type: numbers, with: {rows: 1}}
        check.errors: {type: numbers, with: {rows: 2}}
        out: {type: collect, from: check.errors, with: {name: out}}
        """);

    assertThat(bench.numbers("out")).containsExactly(0L, 1L);
  }

  @Test
  void copiesForAllPassOverATransformThatAllowsNone() {
    bench.options.copies(3);

    assertThat(bench.plan(SOURCE + "x: {type: limit, from: rows, with: {rows: 1}}").transforms())
        .extracting(PlannedTransform::copies)
        .containsExactly(3, 1);
  }

  @Test
  void severalReadersWithoutSendGetANotice() {
    String readers = "a: {type: pass, from: rows}\nb: {type: pass, from: rows}";

    assertThat(bench.plan(SOURCE + readers).notices())
        .singleElement()
        .asString()
        .contains("distributed", "send: copy");
    assertThat(bench.plan(SOURCE.replace("{type", "{send: distribute, type") + readers).notices())
        .isEmpty();
  }
}
