package dev.millrace.transforms.sequence;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class SequenceContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows names = Rows.of("name: text").row("a").row("b").row("c");
    return List.of(
        Case.of(new Sequence(), "{field: id, start: 5, step: -2, restart-after: 2}")
            .given(names)
            .expect(Rows.of("name: text, id: integer").row("a", 5).row("b", 3).row("c", 5)),
        Case.of(new Sequence(), "{field: id, restart-after: 0}")
            .given(names)
            .expect(Rows.of("name: text, id: integer").row("a", 1).row("b", 2).row("c", 3)),
        Case.of(new Sequence(), "{field: id, start: 5, step: 2}")
            .given(names)
            .expect(Rows.of("name: text, id: integer").row("a", 5).row("b", 7).row("c", 9)),
        Case.of(new Sequence(), "{field: id, start: 9223372036854775806}")
            .given(names)
            .expect(
                Rows.of("name: text, id: integer")
                    .row("a", Long.MAX_VALUE - 1)
                    .row("b", Long.MAX_VALUE))
            .expect(
                "errors",
                Rows.of("name: text, error: text").row("c", "field \"id\": integer overflow")));
  }
}
