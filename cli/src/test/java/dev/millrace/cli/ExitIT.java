package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A plugin's command holds the process between the end of a run and the exit. */
class ExitIT {
  @TempDir Path folder;

  /**
   * Starts a command that runs a pipeline and then some Java, which can wait for {@code shutdown}.
   */
  private Process runAndThen(String code) throws IOException {
    new Jar(folder, "late")
        .source(
            "Late",
            """
            import dev.millrace.api.command.*; import java.util.*; import java.util.concurrent.*;
            @ExtensionOf(point = Command.class, name = "late") public class Late implements Command {
              public int run(List<String> arguments, Installation millrace) throws Exception {
                int status = millrace.run(java.nio.file.Path.of("p.yaml"), Map.of(), List.of());
                CountDownLatch shutdown = new CountDownLatch(1);
                Runtime.getRuntime().addShutdownHook(new Thread(shutdown::countDown));
                millrace.out().print("ran");
                millrace.out().flush();
                %s;
                return status;
              }
            }"""
                .formatted(code))
        .writeTo(Files.createDirectory(folder.resolve("plugins")).resolve("late.jar"));
    Process process =
        new Launch(folder)
            .pipeline("rows: {type: generate, with: {rows: 1}}")
            .start("late", "--plugins", "plugins");
    assertThat(process.getInputStream().readNBytes(3)).asString(UTF_8).isEqualTo("ran");
    return process;
  }

  @Test
  void aSignalJustAfterASuccessDoesNotHideIt() throws IOException {
    Process process = runAndThen("shutdown.await()");

    process.toHandle().destroy();

    Launch.finish(process).exits(0);
  }

  @Test
  void aCommandThatHadMoreToDoEndsWithTheSignalsStatus() throws IOException {
    Process process = runAndThen("new CountDownLatch(1).await()");

    process.toHandle().destroy();

    Launch.finish(process).exits(143);
  }

  @Test
  void withoutASignalJavaStillCleansUpAtTheExit() throws IOException {
    Process process = runAndThen("new java.io.File(\"p.yaml\").deleteOnExit()");

    Launch.finish(process).exits(0);

    assertThat(folder.resolve("p.yaml")).doesNotExist();
  }
}
