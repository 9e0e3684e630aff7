package dev.millrace.hop.scripts.languages;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class LanguageContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
                new LanguageTransform(),
                "{language: javascript, start: total = 0, script: \"if (n < 0) throw 'negative'; total += n\", fields: {total: integer}}")
            .given(Rows.of("n: integer").row(1).row(-1).row(2))
            .expect(Rows.of("n: integer, total: integer").row(1, 1).row(2, 3))
            .expect(
                "errors",
                Rows.of("n: integer, error: text").row(-1, "line 1 of the script: negative")));
  }
}
