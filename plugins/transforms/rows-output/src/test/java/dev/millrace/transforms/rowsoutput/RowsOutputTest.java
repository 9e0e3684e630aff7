package dev.millrace.transforms.rowsoutput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowsOutputTest extends TransformContract {
  private static final Rows ROWS = Rows.of("id: integer, name: text").row(1, "a").row(2, null);

  @Override
  protected List<Case> cases() {
    return List.of(Case.of(new RowsOutput(), "{}").given(ROWS).expect(ROWS));
  }

  @Test
  void aPipelineHasOnlyOne(@TempDir Path folder) {
    String refusal =
        new Trial(folder)
            .given("in", ROWS)
            .refusal(
                """
        first: {type: rows-output, from: in}
        second: {type: rows-output, from: first}
        """);
    assertThat(refusal).contains("trial.yaml:3", "\"first\" hands on rows too");
  }
}
