package dev.millrace.transforms.dummy;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class DummyContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows rows = Rows.of("id: integer, name: text").row(1, "a").row(null, "").row(3, null);
    return List.of(Case.of(new Dummy(), "{}").given(rows).expect(rows));
  }
}
