package dev.millrace.hop.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OptionsTest {
  @TempDir Path folder;

  @Test
  void everyUnknownTypeAndUnreadOptionIsRefusedAtItsLine() {
    assertThat(
            new HopTrial(folder)
                .add("g", "RowGenerator", "limit=1 novel=N blank=")
                .then("x", "SapInput", "")
                .refusal()
                .lines())
        .satisfiesExactly(
            line -> assertThat(line).endsWith("trial.hpl:2: g: the option novel is not supported"),
            line ->
                assertThat(line).endsWith("trial.hpl:3: x: the type SapInput is not supported"));
  }

  @Test
  void noEntityIsResolved() {
    HopTrial trial = new HopTrial(folder);
    Path secret = trial.write("secret.txt", "swordfish");
    Path file =
        trial.write(
            "p.hpl",
            "<!DOCTYPE pipeline [<!ENTITY x SYSTEM '"
                + secret.toUri()
                + "'>]><pipeline>&x;</pipeline>");

    assertThatThrownBy(() -> HopTrial.engine().plan(file, trial.options()))
        .hasMessageContaining("DOCTYPE")
        .hasMessageNotContaining("swordfish");
  }

  @Test
  void deepNestingIsRefused() {
    HopTrial trial = new HopTrial(folder);
    Path file = trial.write("p.hpl", "<pipeline>" + "<a>".repeat(100_000));

    assertThatThrownBy(() -> HopTrial.engine().plan(file, trial.options()))
        .hasMessageMatching("(?s).*(limit|depth).*");
  }
}
