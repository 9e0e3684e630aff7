package dev.millrace.transforms.sortedmerge;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class SortedMergeContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    String fields = "k: integer, hop: text";
    return List.of(
        Case.of(new SortedMerge(), "{by: [k]}")
            .given(Rows.of(fields).row(1, "a").row(3, "a"))
            .given(Rows.of(fields).row(2, "b").row(3, "b").row(10, "b"))
            .expect(Rows.of(fields).row(1, "a").row(2, "b").row(3, "a").row(3, "b").row(10, "b")));
  }
}
