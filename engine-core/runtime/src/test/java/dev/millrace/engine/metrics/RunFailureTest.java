package dev.millrace.engine.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.file.FileProblem;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RunFailureTest {
  @Test
  void aLibraryDoesNotHideWhyAFileFailed() {
    IOException wrapped = new IOException("Error reading Zip", new FileProblem("the disk is full"));

    assertThat(RunFailure.of(wrapped).message()).isEqualTo("the disk is full");
  }
}
