package dev.millrace.transforms.janino;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class JavaContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows in = Rows.of("n: integer, name: text").row(4, "a").row(0, "b").row(2, null);
    return List.of(
        Case.of(
                new JavaTransform(),
                """
                {fields: {
                  share: {type: integer, expression: 8 / n},
                  name: {type: boolean, expression: "name != null && share > 1"}}}
                """)
            .given(in)
            .expect(
                Rows.of("n: integer, name: boolean, share: integer")
                    .row(4, true, 2)
                    .row(2, false, 4))
            .expect(
                "errors",
                Rows.of("n: integer, name: text, error: text")
                    .row(0, "b", "field \"share\", line 1: ArithmeticException: / by zero")),
        Case.of(
                new JavaTransform(),
                """
                {state: true, fields: {before: {type: integer, expression: '(Long) state.put("n", n)'}}}
                """)
            .given(in)
            .expect(
                Rows.of("n: integer, name: text, before: integer")
                    .row(4, "a", null)
                    .row(0, "b", 4)
                    .row(2, null, 0)));
  }
}
