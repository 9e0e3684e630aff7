package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.lock.HeldLocks;
import dev.millrace.engine.lock.WantedLocks;
import dev.millrace.testkit.WorkflowTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parallel branches that write one file. */
class SharedFileTurnsTest {
  @TempDir Path folder;

  @BeforeEach
  void writePipeline() throws IOException {
    Files.writeString(
        folder.resolve("p.yaml"),
        """
        parameters: {APPEND: true}
        transforms:
          row: {type: grid, with: {fields: {id: integer}, rows: [[1]]}}
          out: {type: csv-output, from: row, with: {file: out, header: false, append: '${APPEND}'}}""");
  }

  private HeldLocks holdTheFile() throws IOException {
    HeldLocks held = new HeldLocks(Duration.ZERO, notice -> {}, null);
    WantedLocks locks = new WantedLocks(held);
    locks.hold(folder.toRealPath().resolve("out"), "out");
    locks.acquire(() -> false);
    return held;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pipeline, with: {file: p.yaml}",
        "pipeline, with: {file: p.yaml, parameters: {APPEND: false}}",
        "files, with: {write: text, to: out, overwrite: true}",
        "files, with: {write: text, to: out, existing: append}",
        "files, with: {zip: p.yaml, to: out, existing: append}"
      })
  void eachKindOfWriterWaitsForTheSameLock(String action) throws IOException {
    WorkflowTrial trial = new WorkflowTrial(folder);
    trial.options().lockWait(Duration.ZERO);
    try (HeldLocks unused = holdTheFile()) {
      assertThat(trial.failure("all: {parallel: [a]}\na: {type: " + action + "}"))
          .contains("is still writing");
    }
  }

  @Test
  void branchesThatAppendLoseNoLine() {
    new WorkflowTrial(folder)
        .succeed(
            """
            all: {parallel: [a, b, c]}
            a: {type: pipeline, with: {file: p.yaml}}
            b: {type: files, with: {write: "2\\n", to: out, existing: append}}
            c: {type: files, with: {write: "3\\n", to: out, existing: append}}""");

    assertThat(folder.resolve("out")).content().hasLineCount(3).contains("1", "2", "3");
  }

  @Test
  void lettingGoOfALockWritesNothingAndSoNeedsNoRoomOnTheDisk() throws IOException {
    Path second = folder.resolve("second-name");
    try (HeldLocks unused = holdTheFile();
        var locks = Files.newDirectoryStream(folder, ".millrace-*")) {
      Files.createLink(second, locks.iterator().next());
    }

    assertThat(second).isEmptyFile();
    assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
  }
}
