package dev.millrace.api.file;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.run.Failure;
import org.junit.jupiter.api.Test;

class FileSelectionTest {
  @Test
  void anExpressionThatNeverEndsFailsAndIsQuoted() {
    FileSelection selection = FileSelection.of("((a+)+)+\\2b", "", false);

    assertThatThrownBy(() -> selection.takes("a".repeat(60)))
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll("((a+)+)+", "backtracks too much");
  }
}
