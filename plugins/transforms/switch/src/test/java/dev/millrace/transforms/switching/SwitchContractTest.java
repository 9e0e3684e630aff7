package dev.millrace.transforms.switching;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SwitchContractTest extends TransformContract {
  private static Rows rows(Integer... values) {
    Rows rows = Rows.of("n: integer");
    Stream.of(values).forEach(value -> rows.row(value));
    return rows;
  }

  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
                new Switch(),
                "{cases: {small: n < 2, divisor: 12 % n = 0, odd: 1 // (n - 8) > 9 or n % 2 = 1}}")
            .given(rows(0, 3, null, 1, 5, 8, 10, 4))
            .expect(rows(null, 10))
            .expect("small", rows(0, 1))
            .expect("divisor", rows(3, 4))
            .expect("odd", rows(5))
            .expect(
                "errors",
                Rows.of("n: integer, error: text")
                    .row(8, "case \"odd\": division by zero in 1 // (n - 8), where (n - 8) is 0")));
  }

  @Test
  void aCaseCannotTakeTheNameOfAnotherOutput(@TempDir Path folder) {
    Trial trial = new Trial(folder).given("in", rows(1));

    assertThat(trial.refusal("work: {type: switch, from: in, with: {cases: {errors: n > 1}}}"))
        .contains("a case cannot be called \"errors\"");
  }
}
