package dev.millrace.soak;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.metrics.Report;
import dev.millrace.soak.plugin.Misbehave;
import java.io.IOException;
import java.nio.file.Path;

/** A run through the launcher, for the faults that only a process can have. */
final class ProcessTrial implements Trial {
  private static final int FAILED = 1;
  private static final int TERMINATED = 143;

  private final Installation installation;
  private final Engine engine;
  private final Fault fault;
  private final int heapMegabytes;
  private final int fileBlocks;
  private final boolean hangs;
  private final int signalAfterMilliseconds;
  private final RandomPipeline pipeline;

  ProcessTrial(Installation installation, Engine engine, Fault fault, Dice dice) {
    this.installation = installation;
    this.engine = engine;
    this.fault = fault;
    heapMegabytes = fault == Fault.TINY_HEAP ? 12 + dice.below(13) : 64;
    fileBlocks = fault == Fault.ULIMIT ? 16 * dice.magnitude(64) : 0;
    // A hang makes sure that the signal finds the run at work. Without one it may find it anywhere.
    hangs = isSignal() && dice.oneIn(2);
    signalAfterMilliseconds = dice.magnitude(300);
    int rows = fault == Fault.TINY_HEAP ? 150_000 : 20_000;
    pipeline =
        new RandomPipeline(
            dice, rows, fault == Fault.TINY_HEAP, hangs ? Misbehave.How.HANG : null, isSignal());
  }

  private boolean isSignal() {
    return fault == Fault.SIGKILL || fault == Fault.SIGTERM;
  }

  @Override
  public String yaml() {
    return pipeline.yaml();
  }

  @Override
  public String conditions() {
    return "-Xmx" + heapMegabytes + "m" + (fileBlocks == 0 ? "" : ", ulimit -f " + fileBlocks);
  }

  @Override
  public Outcome run(Path folder) throws IOException, InterruptedException {
    try (Site site = new Site(engine, folder, pipeline)) {
      return run(site);
    }
  }

  private Outcome run(Site site) throws IOException, InterruptedException {
    String optimiser = "--no-optimise=" + !pipeline.optimises;
    Process process =
        installation.start(
            site.folder,
            heapMegabytes,
            fileBlocks,
            site.file.toString(),
            "--temp",
            "temp",
            optimiser);
    int status;
    try {
      if (isSignal()) {
        signal(process, site);
      }
      status = Installation.statusOf(process);
    } finally {
      process.destroyForcibly();
    }
    String messages = Installation.messagesIn(site.folder);
    boolean expected =
        switch (fault) {
          case SIGKILL -> status == Installation.KILLED;
          case SIGTERM -> status == TERMINATED;
          case ULIMIT -> status == FAILED && messages.matches("(?s).*cannot (write|spill).*");
          default -> false;
        };
    Broken.unless(
        (status == 0 || expected) && !messages.contains("\tat "),
        "the process ended with status " + status + ":\n" + messages);
    if (status == Installation.KILLED) {
      return new Outcome(checkNextRunClears(site), false, false, site.seen());
    }
    site.check(status == 0);
    return new Outcome(expected || fault == Fault.TINY_HEAP, status == 0, false, site.seen());
  }

  private void signal(Process process, Site site) throws IOException, InterruptedException {
    Installation.await(hangs ? site::pluginHasStruck : site::hasStagedFile, process);
    if (process.waitFor(signalAfterMilliseconds, MILLISECONDS)) {
      return;
    }
    if (fault == Fault.SIGKILL) {
      process.destroyForcibly();
    } else {
      process.destroy();
    }
  }

  /** Returns whether there was anything to clear. */
  private boolean checkNextRunClears(Site site) throws IOException {
    boolean left = site.checkAfterKill();
    Options options = new Options().memory(32 << 20).temporaryFolder(site.temporary);
    Report next = LibraryTrial.end(engine.plan(site.file, options).start());
    Broken.unless(next.succeeded(), "the run after the kill failed: " + next.failure());
    site.check(true);
    return left;
  }
}
