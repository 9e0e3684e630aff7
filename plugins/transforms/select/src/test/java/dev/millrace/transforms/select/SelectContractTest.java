package dev.millrace.transforms.select;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class SelectContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows in =
        Rows.of("id: integer, day: text, n: text")
            .row(1, "29/02/2024", "5")
            .row(2, "30/02/2024", "x")
            .row(3, null, "oops");
    return List.of(
        Case.of(
                new Select(),
                "{fields: [{field: day, as: on, type: date, format: dd/MM/yyyy}, id, {field: n, type: integer}]}")
            .given(in)
            .expect(Rows.of("on: date, id: integer, n: integer").row("2024-02-29", 1, 5))
            .expect(
                "errors",
                Rows.of("id: integer, day: text, n: text, error: text")
                    .row(
                        2,
                        "30/02/2024",
                        "x",
                        "field \"day\": \"30/02/2024\" is not a real date in the format dd/MM/yyyy")
                    .row(3, null, "oops", "field \"n\": \"oops\" is not an integer")),
        Case.of(
                new Select(),
                "{drop: day, change: [{field: id, as: n, type: decimal}, {field: n, as: id}]}")
            .given(in)
            .expect(Rows.of("n: decimal, id: text").row(1, "5").row(2, "x").row(3, "oops")));
  }
}
