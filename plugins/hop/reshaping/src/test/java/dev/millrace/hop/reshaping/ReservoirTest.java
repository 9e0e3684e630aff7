package dev.millrace.hop.reshaping;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class ReservoirTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    // The row after the first few always takes a place, and here there is only one.
    return List.of(
        Case.of(new Reservoir(), "{size: 1, seed: 1, field: place}")
            .given(Rows.of("s: text").row("a").row("b"))
            .expect(Rows.of("s: text, place: integer").row("a", 0).row("b", 0)));
  }
}
