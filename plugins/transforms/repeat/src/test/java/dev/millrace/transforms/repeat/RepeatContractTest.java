package dev.millrace.transforms.repeat;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class RepeatContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(new Repeat(), "{times: 2}")
            .given(Rows.of("name: text").row("a").row("b"))
            .expect(Rows.of("name: text").row("a").row("a").row("b").row("b")),
        Case.of(new Repeat(), "{times: n, number: at}")
            .given(Rows.of("n: integer").row(2).row(0).row(-1).row((Object) null).row(1))
            .expect(Rows.of("n: integer, at: integer").row(2, 1).row(2, 2).row(1, 1))
            .expect(
                "errors",
                Rows.of("n: integer, error: text")
                    .row(-1, "times is -1, and must be 0 or more")
                    .row(null, "times is null, and must be 0 or more")));
  }
}
