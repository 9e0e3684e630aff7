package dev.millrace.transforms.unique;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class UniqueContractTest extends TransformContract {
  private static final String FIELDS = "k: decimal, v: text";

  @Override
  protected List<Case> cases() {
    Rows rows =
        Rows.of(FIELDS)
            .row("1.50", "a")
            .row(null, "b")
            .row("1.5", "c")
            .row(null, "b")
            .row("2", "a");
    return List.of(
        Case.of(new Unique(), "{by: k}")
            .given(rows)
            .expect(Rows.of(FIELDS).row("1.50", "a").row(null, "b").row("2", "a"))
            .expect("duplicates", Rows.of(FIELDS).row("1.5", "c").row(null, "b")),
        Case.of(new Unique(), "{}")
            .given(rows)
            .expect(Rows.of(FIELDS).row("1.50", "a").row(null, "b").row("1.5", "c").row("2", "a")));
  }
}
