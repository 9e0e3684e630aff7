package dev.millrace.cli.display;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.metrics.CopyMetrics;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.TransformMetrics;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class LiveTableTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(screen, true, UTF_8);

  private static Report report(double seconds, long read, int transforms) {
    TransformMetrics transform =
        new TransformMetrics(
            "slow\033[2J",
            "delay",
            TransformMetrics.State.RUNNING,
            OptionalDouble.of(0.75),
            OptionalDouble.of(0.3),
            true,
            OptionalInt.empty(),
            0,
            0,
            Map.of(),
            List.of(new CopyMetrics(read, 2 * read, 0, 1, 0, 0, 0)),
            List.of());
    return new Report(
        Report.Status.RUNNING,
        seconds,
        Collections.nCopies(transforms, transform),
        Optional.empty(),
        Optional.empty());
  }

  @Test
  void aTableIsDrawnOverTheLastWithTheRecentRate() {
    LiveTable table = new LiveTable(out, 24);
    table.show(report(10, 1000, 1));
    screen.reset();

    table.show(report(10.5, 3000, 1));

    assertThat(screen.toString(UTF_8))
        .startsWith("\r\033[2A")
        .containsPattern("3,000 +6,000 +4,000 +75% +running +███░{7} 30%")
        .doesNotContain("\033[2J");
  }

  @Test
  void aTableNeverOutgrowsTheTerminal() {
    new LiveTable(out, 10).show(report(1, 1, 50));

    assertThat(screen.toString(UTF_8)).contains("and 43 more").hasLineCount(10);
  }
}
