package dev.millrace.transforms.javascript;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class JavaScriptContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows in = Rows.of("n: integer, name: text").row(4, "a").row(0, "b").row(2, null).row(3, "c");
    return List.of(
        Case.of(
                new JavaScriptTransform(),
                """
                {fields: {half: integer, name: boolean},
                 script: "if (n === 0) drop(); half = n / 2; name = name !== null"}
                """)
            .given(in)
            .expect(
                Rows.of("n: integer, name: boolean, half: integer")
                    .row(4, true, 2)
                    .row(2, false, 1))
            .expect(
                "errors",
                Rows.of("n: integer, name: text, error: text")
                    .row(
                        3,
                        "c",
                        "field \"half\": 1.5 is not an integer; use Math.round(x) or Math.trunc(x)")),
        Case.of(
                new JavaScriptTransform(),
                """
                {state: true, fields: {sum: integer}, script: "sum = state.sum = (state.sum ?? 0) + n"}
                """)
            .given(in)
            .expect(
                Rows.of("n: integer, name: text, sum: integer")
                    .row(4, "a", 4)
                    .row(0, "b", 4)
                    .row(2, null, 6)
                    .row(3, "c", 9)));
  }
}
