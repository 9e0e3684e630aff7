package dev.millrace.transforms.filter;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class FilterContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows rows = Rows.of("id: integer, n: integer").row(1, 5).row(2, null).row(3, 50).row(4, 0);
    return List.of(
        Case.of(new Filter(), "{where: n > 10}")
            .given(rows)
            .expect(Rows.of("id: integer, n: integer").row(3, 50)),
        Case.of(new Filter(), "{where: 100 / n < 10 or id = 4}")
            .given(rows)
            .expect(Rows.of("id: integer, n: integer").row(3, 50))
            .expect("rejected", Rows.of("id: integer, n: integer").row(1, 5).row(2, null))
            .expect(
                "errors",
                Rows.of("id: integer, n: integer, error: text")
                    .row(4, 0, "division by zero in 100 / n, where n is 0")));
  }
}
