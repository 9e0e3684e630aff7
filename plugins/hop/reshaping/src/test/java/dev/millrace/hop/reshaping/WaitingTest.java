package dev.millrace.hop.reshaping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WaitingTest {
  @TempDir Path folder;

  private HopTrial people(String... rows) {
    return new HopTrial(folder).grid("in", "id: Integer, rows: String", rows);
  }

  @Test
  void anEmptyStreamGivesOneRowOfNullsAndAnyOtherNone() {
    assertThat(people().then("x", "DetectEmptyStream", "").rows("x"))
        .containsExactly("id: integer, rows: text", "~|~");
    assertThat(people("1|a").then("x", "DetectEmptyStream", "").rows("x"))
        .containsExactly("id: integer, rows: text");
  }

  @Test
  void blockingGivesAllRowsOrOnlyTheLast() {
    assertThat(
            people("1|a", "2|")
                .then("x", "BlockingTransform", "pass_all_rows=Y cache_size=1")
                .rows("x"))
        .containsExactly("id: integer, rows: text", "1|a", "2|~");
    assertThat(people("1|a", "2|").then("x", "BlockingTransform", "pass_all_rows=N").rows("x"))
        .containsExactly("id: integer, rows: text", "2|~");
    assertThat(people().then("x", "BlockingTransform", "").rows("x")).hasSize(1);
  }

  @Test
  void waitingForTransformsTakesNoTurnFromTheirReaders() {
    HopTrial trial =
        people("1|a", "2|b", "3|c")
            .then("other", "Dummy", "")
            .hop("in", "x")
            .add(
                "x",
                "BlockUntilTransformsFinish",
                "transforms{transform{name=other CopyNr=0} transform{name=in}}");
    assertThat(trial.rows("x")).containsExactly("id: integer, rows: text", "2|b");
    assertThat(trial.rows("other")).containsExactly("id: integer, rows: text", "1|a", "3|c");
  }

  @Test
  void waitingForItsOwnReaderIsRefused() {
    assertThat(
            people("1|a")
                .then("x", "BlockUntilTransformsFinish", "transforms{transform{name=after}}")
                .then("after", "Dummy", "")
                .refusal())
        .contains("circle");
  }
}
