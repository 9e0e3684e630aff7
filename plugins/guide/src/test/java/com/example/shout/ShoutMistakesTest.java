package com.example.shout;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShoutMistakesTest {
  @Test
  void aFieldThatIsNotTextIsRefused(@TempDir Path folder) {
    Trial trial = new Trial(folder).given("in", Rows.of("id: integer").row(1));

    String refusal = trial.refusal("x: {type: shout, from: in, with: {field: id, into: loud}}");

    assertTrue(refusal.contains("must be text"), refusal);
  }
}
