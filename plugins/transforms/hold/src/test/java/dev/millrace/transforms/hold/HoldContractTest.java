package dev.millrace.transforms.hold;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class HoldContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows rows = Rows.of("n: integer, name: text").row(3, "c").row(1, null).row(2, "b");
    return List.of(
        Case.of(new Hold(), "{}").given(rows).expect(rows),
        Case.of(new Hold(), "{}")
            .given(rows)
            .given("until", Rows.of("other: text").row("x").row("y"))
            .expect(rows));
  }
}
