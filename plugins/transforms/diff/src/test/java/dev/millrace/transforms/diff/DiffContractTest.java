package dev.millrace.transforms.diff;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class DiffContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(new Diff(), "{keys: id}")
            .given(
                "old",
                Rows.of("v: decimal, id: integer")
                    .row("1.5", 1)
                    .row("2", 2)
                    .row("3", 3)
                    .row(null, null))
            .given(
                "new",
                Rows.of("id: integer, v: decimal")
                    .row(4, "4")
                    .row(3, null)
                    .row(null, null)
                    .row(1, "1.50"))
            .expect(
                Rows.of("id: integer, v: decimal, change: text")
                    .row(4, "4", "new")
                    .row(3, null, "changed")
                    .row(null, null, "identical")
                    .row(1, "1.50", "identical")
                    .row(2, "2", "deleted")),
        Case.of(new Diff(), "{keys: id, compare: v, field: what}")
            .given(
                "old",
                Rows.of("id: integer, gone: text, v: text, note: text")
                    .row(1, "g", "a", "x")
                    .row(2, "g", "b", "y"))
            .given(
                "new",
                Rows.of("id: integer, added: date, v: text, note: text")
                    .row(1, "2024-01-01", "a", "z"))
            .expect(
                Rows.of("id: integer, added: date, v: text, note: text, what: text")
                    .row(1, "2024-01-01", "a", "z", "identical")
                    .row(2, null, "b", "y", "deleted")));
  }
}
