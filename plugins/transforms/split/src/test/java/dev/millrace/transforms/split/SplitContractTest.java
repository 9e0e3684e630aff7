package dev.millrace.transforms.split;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class SplitContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(new Split(), "{field: tags, separator: ., trim: true, number: at}")
            .given(Rows.of("tags: text, id: integer").row("b . a.", 1).row(null, 2).row("", 3))
            .expect(
                Rows.of("tags: text, id: integer, at: integer")
                    .row("b", 1, 1)
                    .row("a", 1, 2)
                    .row("", 1, 3)
                    .row(null, 2, null)
                    .row("", 3, 1)),
        Case.of(new Split(), "{field: tags, separator: éé, into: tag}")
            .given(Rows.of("tags: text").row("aééé b").row("é"))
            .expect(
                Rows.of("tags: text, tag: text")
                    .row("aééé b", "a")
                    .row("aééé b", "é b")
                    .row("é", "é")));
  }
}
