package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.plugin.Versions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistributionIT {
  private static final String NAME = "millrace-" + Versions.millrace();

  @TempDir Path folder;

  private Path unpack() throws IOException {
    Path parent = Files.createDirectory(folder.resolve("opt with space"));
    new Launch(parent)
        .command("tar", "xzf")
        .run(Launch.PROJECT.resolve("cli/target/" + NAME + ".tar.gz").toString())
        .exits(0);
    assertThat(parent.toFile().list()).containsExactly(NAME);
    return parent.resolve(NAME);
  }

  @Test
  void itRunsThroughAChainOfRelativeLinksAndATypeGoesWithItsJar() throws IOException {
    Path home = unpack();
    Files.createSymbolicLink(
        folder.resolve("first"), folder.relativize(home.resolve("bin/millrace")));
    Path link =
        Files.createSymbolicLink(
            Files.createDirectory(folder.resolve("bin")).resolve("mr"), Path.of("../first"));
    Launch launch = new Launch(folder).command(link.toString());
    String example = home.resolve("examples/sort.yaml").toString();

    assertThat(launch.run("run", example).exits(0).out()).hasLineCount(119);
    Files.delete(home.resolve("plugins/sort-" + Versions.millrace() + ".jar"));
    assertThat(launch.run("run", example).exits(2).err()).contains("unknown type \"sort\"");
  }

  @Test
  void theZipHoldsWhatAnOperatorNeeds() throws IOException {
    try (ZipFile zip = new ZipFile("target/" + NAME + ".zip")) {
      assertThat(zip.stream().map(entry -> entry.getName().replace(NAME, "")))
          .contains(
              "/bin/millrace",
              "/bin/millrace.cmd",
              "/lib/",
              "/plugins/",
              "/drivers/",
              "/examples/sort.yaml",
              "/completion/millrace.bash")
          .noneMatch(name -> name.startsWith("/lib/sort") || name.contains("guide"));
    }
  }

  @Test
  void bashCompletesCommandsAndOptions() throws IOException {
    String script =
        "source \"$0\"; COMP_WORDS=(millrace run --met); COMP_CWORD=2; COMP_LINE='millrace run --met'; _complete_millrace; echo \"${COMPREPLY[@]}\"";

    Launch.Result result =
        new Launch(folder)
            .command("bash", "-c", script)
            .run(unpack().resolve("completion/millrace.bash").toString());

    assertThat(result.exits(0).out()).isEqualTo("--metrics\n");
  }
}
