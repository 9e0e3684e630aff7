package dev.millrace.transforms.limit;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class LimitContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows in = Rows.of("n: integer").row(1).row(2).row(3).row(4).row(5);
    return List.of(
        Case.of(new Limit(), "{rows: 2, skip: 1}")
            .given(in)
            .expect(Rows.of("n: integer").row(2).row(3)),
        Case.of(new Limit(), "{rows: 9223372036854775807, skip: 4}")
            .given(in)
            .expect(Rows.of("n: integer").row(5)));
  }
}
