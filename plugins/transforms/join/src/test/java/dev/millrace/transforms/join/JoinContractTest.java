package dev.millrace.transforms.join;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class JoinContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows left = Rows.of("id: decimal, v: text").row("2.0", "a").row(null, "b").row("9", "c");
    Rows right =
        Rows.of("v: text, id: decimal").row("p", "7").row("q", "2").row("r", null).row("s", "2.00");
    return List.of(
        Case.of(new Join(), "{kind: right, keys: {id: id}, prefix: right_, match-nulls: true}")
            .given("left", left)
            .given("right", right)
            .expect(
                Rows.of("id: decimal, v: text, right_v: text")
                    .row("2.0", "a", "q")
                    .row("2.0", "a", "s")
                    .row(null, "b", "r")
                    .row("7", null, "p")),
        Case.of(new Join(), "{kind: full, keys: {id: id}, prefix: right_}")
            .given("left", left)
            .given("right", right)
            .expect(
                Rows.of("id: decimal, v: text, right_v: text")
                    .row("2.0", "a", "q")
                    .row("2.0", "a", "s")
                    .row(null, "b", null)
                    .row("9", "c", null)
                    .row("7", null, "p")
                    .row(null, null, "r")),
        Case.of(new Join(), "{keys: {id: id}}")
            .given("left", left)
            .given("right", Rows.of("id: decimal").row("9").row("9.0"))
            .expect(Rows.of("id: decimal, v: text").row("9", "c").row("9", "c")),
        Case.of(new Join(), "{kind: cross}")
            .given("left", Rows.of("a: integer").row(1).row(2))
            .given("right", Rows.of("b: text").row("x").row("y"))
            .expect(
                Rows.of("a: integer, b: text").row(1, "x").row(1, "y").row(2, "x").row(2, "y")));
  }
}
