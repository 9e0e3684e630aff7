package dev.millrace.hop.files.reading;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class ValuesContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows texts = Rows.of("n: text, s: text").row("1", "a").row("x", "b").row("3", "");
    String fields = "n: integer, s: text";
    return List.of(
        Case.of(new Values(), "{fields: {n: {type: integer, format: '0'}, s: string}}")
            .given(texts)
            .expect(Rows.of(fields).row(1, "a").row(3, null))
            .expect(
                "errors",
                Rows.of("n: text, s: text, error: text")
                    .row("x", "b", "field \"n\": \"x\" is not a number in the format 0")),
        Case.of(
                new Values(),
                "{fields: {n: integer, s: {type: string, repeat: true}}, on-error: skip}")
            .given(texts)
            .expect(Rows.of(fields).row(1, "a").row(3, "a")));
  }
}
