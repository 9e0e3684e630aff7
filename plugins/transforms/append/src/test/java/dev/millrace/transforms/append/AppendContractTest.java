package dev.millrace.transforms.append;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class AppendContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(new Append(), "{}")
            .given(Rows.of("n: integer, name: text").row(3, "c").row(1, "a"))
            .given(Rows.of("n: integer, name: text"))
            .given(Rows.of("name: text, n: integer").row("b", 2))
            .expect(Rows.of("n: integer, name: text").row(3, "c").row(1, "a").row(2, "b")));
  }
}
