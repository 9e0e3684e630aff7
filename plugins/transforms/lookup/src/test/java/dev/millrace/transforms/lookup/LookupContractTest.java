package dev.millrace.transforms.lookup;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class LookupContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows main = Rows.of("id: integer").row(2).row((Object) null).row(9).row(1);
    Rows lookup =
        Rows.of("name: text, key: integer, unused: date")
            .row("a", 1, "2024-01-01")
            .row("nobody", null, null)
            .row("b", 2, null)
            .row("a", 1, null)
            .row("c", 2, null);
    return List.of(
        Case.of(new Lookup(), "{keys: {id: key}, fields: name, pick: first, match-nulls: true}")
            .given(main)
            .given("lookup", lookup)
            .expect(
                Rows.of("id: integer, name: text")
                    .row(2, "b")
                    .row(null, "nobody")
                    .row(9, null)
                    .row(1, "a")),
        Case.of(
                new Lookup(),
                "{keys: {id: key}, fields: [name, {field: key, as: found}, {field: name, as: again}], pick: last}")
            .given(main)
            .given("lookup", lookup)
            .expect(
                Rows.of("id: integer, name: text, found: integer, again: text")
                    .row(2, "c", 2, "c")
                    .row(null, null, null, null)
                    .row(9, null, null, null)
                    .row(1, "a", 1, "a")),
        Case.of(new Lookup(), "{keys: {id: key}, fields: name}")
            .given(main)
            .given("lookup", lookup)
            .expect(Rows.of("id: integer, name: text").row(null, null).row(9, null).row(1, "a"))
            .expect(
                "errors",
                Rows.of("id: integer, error: text")
                    .row(
                        2,
                        "the lookup input has rows that differ for id = 2; set pick to first or last, or use join to get them all")));
  }
}
