package dev.millrace.transforms.grid;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class GridContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
                new Grid(),
                """
                {fields: {code: text, price: decimal, day: {type: date, format: dd/MM/yyyy}},
                 rows: [[007, 12.50, 29/02/2024], ["", null, null], [null, 1, 01/01/1970]]}""")
            .expect(
                Rows.of("code: text, price: decimal, day: date")
                    .row("007", "12.50", "2024-02-29")
                    .row("", null, null)
                    .row(null, 1, "1970-01-01")));
  }
}
