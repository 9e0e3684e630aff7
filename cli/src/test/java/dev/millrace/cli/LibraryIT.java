package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryIT {
  @Test
  void theProgramInTheManualRunsAPipelineAndReadsItsMetrics(@TempDir Path folder)
      throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Embed.java"), Manual.blocks("docs/library.md", "java").get(0));

    Launch.Result result =
        new Launch(Launch.PROJECT)
            .command(System.getProperty("java.home") + "/bin/java", "-cp", Launch.HOME + "/lib/*")
            .run(source.toString());

    assertThat(result.exits(0).out()).isEqualTo("SUCCEEDED: dummy-1 read 500 rows\n");
  }
}
