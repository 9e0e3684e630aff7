package dev.millrace.transforms.dummy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DummyTest {
  @Test
  void rowsPassUnchanged(@TempDir Path folder) {
    Rows rows = Rows.of("id: integer, name: text").row(1, "a").row(null, "").row(3, null);

    Outcome outcome =
        new Trial(folder).given("in", rows).run("pass: {type: dummy, from: in, copies: 2}", "pass");

    assertThat(outcome.rows("pass")).isEqualTo(rows);
  }
}
