package dev.millrace.soak;

import static java.util.stream.Collectors.joining;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.run.Run;
import dev.millrace.engine.yaml.RefusedException;
import dev.millrace.soak.plugin.Misbehave;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A run in this process, with tiny batches, queues and memory, on a disk that may fail. */
final class LibraryTrial implements Trial {
  private static final int MOST_ROWS = 3000;
  private static final int MOST_BATCHES = 40;

  private final Engine engine;
  private final Fault fault;
  private final int batchRows;
  private final int batchBytes;
  private final int queueBatches;
  private final int memory;
  private final Duration cancelAfter;
  private final FaultyDisk disk;
  private final RandomPipeline pipeline;

  LibraryTrial(Engine engine, Fault fault, Dice dice) {
    this.engine = engine;
    this.fault = fault;
    batchRows = dice.pick(List.of(1, 2, 7, 64, 8192));
    batchBytes = dice.pick(List.of(64, 2 << 10, 512 << 10));
    queueBatches = dice.pick(List.of(1, 1, 2, 16));
    memory = dice.magnitude(fault.needsSpill() ? 32 : 32 << 10) << 10;
    cancelAfter = Duration.ofNanos(100_000L * dice.magnitude(fault == Fault.CANCEL ? 1000 : 100));
    disk = new FaultyDisk(fault, dice);
    int rows =
        1 + dice.below(Math.min(MOST_ROWS, MOST_BATCHES * Math.min(batchRows, batchBytes / 8)));
    Misbehave.How how =
        switch (fault) {
          case PLUGIN_THROWS -> dice.oneIn(3) ? Misbehave.How.ERROR : Misbehave.How.EXCEPTION;
          case PLUGIN_PAUSES -> Misbehave.How.PAUSE;
          case PLUGIN_HANGS -> Misbehave.How.HANG;
          default -> null;
        };
    pipeline = new RandomPipeline(dice, rows, fault.needsSpill(), how, true);
  }

  @Override
  public String yaml() {
    return pipeline.yaml();
  }

  @Override
  public String conditions() {
    return "memory %d, batchRows %d, batchBytes %d, queueBatches %d, optimise %b"
        .formatted(memory, batchRows, batchBytes, queueBatches, pipeline.optimises);
  }

  @Override
  public Outcome run(Path folder) throws IOException {
    try (Site site = new Site(engine, folder, pipeline)) {
      return run(site);
    }
  }

  private Outcome run(Site site) throws IOException {
    Options options =
        new Options()
            .optimise(pipeline.optimises)
            .memory(memory)
            .batchRows(batchRows)
            .batchBytes(batchBytes)
            .queueBatches(queueBatches)
            .temporaryFolder(disk.wrapPath(site.temporary));
    Run run;
    try {
      run = engine.plan(disk.wrapPath(site.file), options).start();
    } catch (RefusedException e) {
      // A download is stored while the run is planned.
      Broken.unless(
          disk.hasStruck() && isExplained(String.valueOf(e.getMessage())), "it is refused: " + e);
      return check(site, true, false);
    }
    boolean cancelled = isTimeToCancel(run, site);
    if (cancelled) {
      run.cancel();
    }
    Report report = end(run);
    boolean struck = cancelled || disk.hasStruck() || site.pluginHasStruck();
    String failure = report.failure().map(RunFailure::message).orElse("");
    Broken.unless(
        switch (report.status()) {
          case SUCCEEDED -> true;
          case CANCELLED -> cancelled;
          default -> struck && isExplained(failure);
        },
        "the run ended as " + report.status() + ": " + failure);
    return check(site, struck, report.succeeded());
  }

  private Outcome check(Site site, boolean struck, boolean published) throws IOException {
    site.check(published);
    Broken.unless(disk.openFiles() == 0, disk.openFiles() + " files are still open");
    return new Outcome(struck, published, disk.hasSpilled(), site.seen());
  }

  private boolean isTimeToCancel(Run run, Site site) {
    if (fault == Fault.PLUGIN_HANGS) {
      long start = System.nanoTime();
      while (!site.pluginHasStruck() && isRunningAfter(run, Duration.ofMillis(2))) {
        if (System.nanoTime() - start > PATIENCE.toNanos()) {
          throw hang(run);
        }
      }
    }
    return (fault == Fault.PLUGIN_HANGS || fault == Fault.CANCEL)
        && isRunningAfter(run, cancelAfter);
  }

  private static boolean isRunningAfter(Run run, Duration time) {
    return run.await(time).status() == Report.Status.RUNNING;
  }

  /** Waits for a run that must not hang. */
  static Report end(Run run) {
    if (isRunningAfter(run, PATIENCE)) {
      throw hang(run);
    }
    return run.report();
  }

  /** A hang may never come again, so it is reported with what every thread was doing. */
  private static Broken hang(Run run) {
    String threads =
        Stream.of(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false))
            .map(ThreadInfo::toString)
            .collect(joining());
    run.cancel();
    return new Broken("the run hangs\n" + threads);
  }

  /** The message must give the cause, and not some echo of it. */
  private boolean isExplained(String failure) {
    return fault.needsSpill()
        ? failure.contains("cannot read back rows spilled to")
        : failure.contains(Misbehave.MESSAGE);
  }
}
