package dev.millrace.transforms.calculate;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class CalculateContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows orders =
        Rows.of("n: integer, price: decimal").row(21, "188.07").row(0, "1.0").row(null, "2");
    return List.of(
        Case.of(
                new Calculate(),
                "{fields: {total: n * price, n: \"'#' || n\", one: 1, dear: total > 9}}")
            .given(orders)
            .expect(
                Rows.of("n: text, price: decimal, total: decimal, one: integer, dear: boolean")
                    .row("#21", "188.07", "3949.47", 1, true)
                    .row("#0", "1.0", "0.0", 1, false)
                    .row(null, "2", null, 1, null)),
        Case.of(new Calculate(), "{fields: {n: 42 // n, again: 1 // n}}")
            .given(orders)
            .expect(
                Rows.of("n: integer, price: decimal, again: integer")
                    .row(2, "188.07", 0)
                    .row(null, "2", null))
            .expect(
                "errors",
                Rows.of("n: integer, price: decimal, error: text")
                    .row(0, "1.0", "field \"n\": division by zero in 42 // n, where n is 0")));
  }
}
