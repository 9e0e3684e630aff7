package dev.millrace.transforms.delay;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class DelayContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows rows = Rows.of("ms: number").row(0.001).row(0.0);
    return List.of(
        Case.of(new Delay(), "{field: ms}").given(rows).expect(rows),
        Case.of(new Delay(), "{per-row: 0ms}").given(rows).expect(rows));
  }
}
