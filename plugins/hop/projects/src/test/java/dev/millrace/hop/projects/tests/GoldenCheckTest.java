package dev.millrace.hop.projects.tests;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class GoldenCheckTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    String fields = "name: text, share: number, price: decimal";
    return List.of(
        Case.of(new GoldenCheck(), "data-set: prices")
            .given("actual", Rows.of(fields).row("", 0.3000001, "1.50").row("a", null, "2"))
            .given("golden", Rows.of(fields).row(null, 0.3, "1.5").row("a", null, "2"))
            .expect(Rows.of("")));
  }
}
