package dev.millrace.transforms.sort;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class SortContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    String fields = "word: text, n: decimal, at: integer";
    return List.of(
        Case.of(new Sort(), "{by: [word, {field: n, descending: true}]}")
            .given(
                Rows.of(fields)
                    .row("b", "1.5", 1)
                    .row("a", "1", 2)
                    .row("b", "1.50", 3)
                    .row(null, "7", 4)
                    .row("b", "2", 5))
            .expect(
                Rows.of(fields)
                    .row(null, "7", 4)
                    .row("a", "1", 2)
                    .row("b", "2", 5)
                    .row("b", "1.5", 1)
                    .row("b", "1.50", 3)));
  }
}
