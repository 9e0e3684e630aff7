package dev.millrace.hop.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ErrorHopTest {
  @TempDir Path folder;

  private HopTrial failing() {
    return new HopTrial(folder)
        .grid("g", "id: String", "1", "x")
        .then("s", "SelectValues", "fields{meta{name=id type=Integer}}")
        .then("good", "Dummy", "")
        .handling("s", "bad", "");
  }

  @Test
  void oneThatIsDisabledHandlesNothing() {
    assertThat(failing().add("bad", "Dummy", "").hop("s", "bad", false).failure())
        .contains("\"x\"");
  }

  @Test
  void oneWhoseTargetIsGoneHandlesNothing() {
    assertThat(failing().failure()).contains("\"x\"");
  }
}
