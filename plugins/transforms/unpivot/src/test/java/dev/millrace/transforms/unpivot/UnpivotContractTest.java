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
        Case.of(
                new Unpivot(),
                "{fields: [{field: q1, as: first}, {field: n1, as: first, into: note}, {field: q2, as: second}], drop-nulls: true}")
            .given(
                Rows.of("id: integer, q1: integer, n1: text, q2: integer")
                    .row(1, 10, "a", 20)
                    .row(2, null, "b", null))
            .expect(
                Rows.of("id: integer, name: text, value: integer, note: text")
                    .row(1, "first", 10, "a")
                    .row(1, "second", 20, null)
                    .row(2, "first", null, "b")),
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
