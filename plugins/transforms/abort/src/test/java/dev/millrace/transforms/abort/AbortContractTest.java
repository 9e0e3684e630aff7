package dev.millrace.transforms.abort;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class AbortContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(new Abort(), "{where: 6 // n < 0}")
            .given(Rows.of("id: integer, n: integer").row(1, 2).row(2, null).row(3, 0))
            .expect(Rows.of("id: integer, n: integer").row(1, 2).row(2, null))
            .expect(
                "errors",
                Rows.of("id: integer, n: integer, error: text")
                    .row(3, 0, "division by zero in 6 // n, where n is 0")));
  }
}
