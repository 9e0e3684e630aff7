package dev.millrace.soak;

import dev.millrace.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The built Millrace of a checkout, with the soak's plugin. */
record Installation(Path root) {
  static final String LOG = "messages.txt";
  static final int KILLED = 137;

  /** Looks at a running process, and says whether the moment to strike is near. */
  interface Cue {
    boolean hasCome() throws IOException;
  }

  Engine engine() {
    // MariaDB's driver is in its folder `drivers`.
    System.setProperty("millrace.home", root.resolve("checks/soak/target").toString());
    return Engine.withPlugins(home().resolve("plugins"), ownPlugins());
  }

  /**
   * Starts {@code millrace run} in a folder. Its messages go to {@link #LOG} there.
   *
   * @param fileBlocks what {@code ulimit -f} gets, or 0 for no limit
   */
  Process start(Path folder, int heapMegabytes, int fileBlocks, String... arguments)
      throws IOException {
    String limit = fileBlocks == 0 ? "" : "ulimit -f " + fileBlocks + "; ";
    List<String> command = new ArrayList<>(List.of("sh", "-c", limit + "exec \"$0\" \"$@\""));
    command.addAll(List.of(launcher(), "run", "--plugins", ownPlugins().toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = builder(command).directory(folder.toFile());
    // A killed JVM may leave a file in java.io.tmpdir, and these runs are too short for C2 to pay.
    builder
        .environment()
        .put("JAVA_OPTS", "-Xmx" + heapMegabytes + "m -Djava.io.tmpdir=. -XX:TieredStopAtLevel=1");
    return builder
        .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve(LOG).toFile()))
        .start();
  }

  /** The first start writes a class archive, which no limit or signal should cut short. */
  void warmUp() throws IOException, InterruptedException {
    Process process =
        builder(List.of(launcher(), "--version"))
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    Broken.unless(statusOf(process) == 0, launcher() + " does not start");
  }

  /**
   * Runs a file, and gives it {@code kill -9} a while after a cue. Returns whether that came before
   * the end, which must otherwise be a success.
   *
   * @param meanwhile is done at the cue
   */
  boolean runAndKill(Path folder, String file, Cue cue, Runnable meanwhile, int microseconds)
      throws IOException, InterruptedException {
    Files.writeString(folder.resolve(LOG), "");
    Process process = start(folder, 64, 0, file);
    try {
      await(cue, process);
      meanwhile.run();
      if (!process.waitFor(microseconds, TimeUnit.MICROSECONDS)) {
        process.destroyForcibly();
      }
      int status = statusOf(process);
      Broken.unless(
          status == 0 || status == KILLED,
          "the process ended with status " + status + ":\n" + messagesIn(folder));
      return status == KILLED;
    } finally {
      process.destroyForcibly();
    }
  }

  static String messagesIn(Path folder) throws IOException {
    return Files.readString(folder.resolve(LOG));
  }

  /** Waits for a cue, or for the end of the process. */
  static void await(Cue cue, Process process) throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (!cue.hasCome() && !process.waitFor(1, TimeUnit.MILLISECONDS)) {
      Broken.unless(System.nanoTime() - start < Trial.PATIENCE.toNanos(), "the process hangs");
    }
  }

  /** Waits for a process that must not hang. */
  static int statusOf(Process process) throws InterruptedException {
    try {
      Broken.unless(
          process.waitFor(Trial.PATIENCE.toSeconds(), TimeUnit.SECONDS), "the process hangs");
      return process.exitValue();
    } finally {
      process.destroyForcibly();
    }
  }

  private ProcessBuilder builder(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder
        .environment()
        .put("MILLRACE_DRIVERS", root.resolve("checks/soak/target/drivers").toString());
    builder
        .environment()
        .put("MILLRACE_HISTORY", root.resolve("checks/soak/target/history").toString());
    // So small that the runs also prune it side by side.
    builder.environment().put("MILLRACE_HISTORY_SIZE", "1MB");
    return builder;
  }

  private String launcher() {
    return home().resolve("bin/millrace").toString();
  }

  private Path home() {
    return root.resolve("cli/target/home/millrace");
  }

  private Path ownPlugins() {
    return root.resolve("checks/soak/target/plugins");
  }
}
