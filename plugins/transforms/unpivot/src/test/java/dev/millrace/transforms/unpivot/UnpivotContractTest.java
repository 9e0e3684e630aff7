package dev.millrace.transforms.unpivot;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class UnpivotContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows in = Rows.of("q1: decimal, shop: text, q2: decimal").row("1.50", "a", null).row(3, "b", 4);
    return List.of(
        Case.of(new Unpivot(), "{fields: [q2, q1]}")
            .given(in)
            .expect(
                Rows.of("shop: text, name: text, value: decimal")
                    .row("a", "q2", null)
                    .row("a", "q1", "1.50")
                    .row("b", "q2", 4)
                    .row("b", "q1", 3)),
        Case.of(new Unpivot(), "{fields: [q2, q1], name: quarter, value: q1, drop-nulls: true}")
            .given(in)
            .expect(
                Rows.of("shop: text, quarter: text, q1: decimal")
                    .row("a", "q1", "1.50")
                    .row("b", "q2", 4)
                    .row("b", "q1", 3)));
  }
}
