package dev.millrace.engine.run;

import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Task;
import dev.millrace.engine.flow.Scheduler;
import dev.millrace.engine.flow.Worker;
import dev.millrace.engine.metrics.Bottleneck;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.Rejects;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.TransformMetrics;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.ResolvedPlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import org.slf4j.LoggerFactory;

/** A pipeline that has started. Any thread may watch it, wait for it or cancel it. */
public final class Run {
  /** How long a cancelled run waits for code that ignores its interrupt. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private static final Duration TICK = Duration.ofMillis(25);

  /** Who is blamed where no transform is. */
  private static final String WHOLE = "the run";

  private final String id;
  private final UnaryOperator<Report> ending;
  private final RunServices services;
  private final List<Stage> stages = new ArrayList<>();
  private final long started = System.nanoTime();

  /**
   * Taken at the first tick, since it costs more than a small run does, and says nothing of one.
   */
  private volatile double processSecondsAtStart = Double.NaN;

  private final CompletableFuture<Report> result = new CompletableFuture<>();

  private Run(ResolvedPlan plan, RunSetup setup, String id, UnaryOperator<Report> ending) {
    this.id = id;
    this.ending = ending;
    Headroom.hold();
    services = new RunServices(plan, setup);
    services.scheduler.onCrash((worker, failure) -> services.failures.fail(WHOLE, failure));
    for (PlannedTransform transform : plan.transforms()) {
      stages.add(Stage.of(transform, services));
    }
    linkStages();
    plan.idleHops().forEach(hop -> services.queueOf(hop).abandon());
  }

  private void linkStages() {
    Map<PlannedOutput, List<Stage>> readers = new HashMap<>();
    for (int i = stages.size() - 1; i >= 0; i--) {
      Stage stage = stages.get(i);
      stage.earlyStop.link(
          stage.transform.outputs().stream()
              .flatMap(output -> readers.getOrDefault(output, List.of()).stream())
              .toList());
      for (Hop hop : stage.transform.hops()) {
        readers.computeIfAbsent(hop.from(), absent -> new ArrayList<>()).add(stage);
      }
    }
  }

  public static Run start(ResolvedPlan plan, RunSetup setup) {
    return start(plan, setup, Report.newId(), UnaryOperator.identity());
  }

  /**
   * Starts one with an id.
   *
   * @param ending gets the last report before anybody else does, and may add to it
   */
  public static Run start(
      ResolvedPlan plan, RunSetup setup, String id, UnaryOperator<Report> ending) {
    Run run = new Run(plan, setup, id, ending);
    new Thread(run::supervise, "millrace run").start();
    return run;
  }

  /** Returns how the run stands now. */
  public Report report() {
    try {
      return result.isDone() ? result.join() : snapshot(Report.Status.RUNNING);
    } catch (OutOfMemoryError e) {
      // Otherwise the run could go on to commit, with nobody left to wait for it.
      services.failures.fail(WHOLE, e);
      return result.join();
    }
  }

  /** Waits for the end. An interrupt cancels the run, and is passed on once that has ended. */
  public Report await() {
    return await(Duration.ofNanos(Long.MAX_VALUE));
  }

  /** Like {@link #await()}, and meanwhile tells a listener what happens. */
  public Report await(RunListener listener) {
    listener.on(new RunEvent.Started(id, services.plan));
    Report first = await(listener.interval());
    if (first.status() != Report.Status.RUNNING) {
      listener.on(new RunEvent.Ended(first));
      return first;
    }
    // On a thread of its own, since it may write to a pipe that nobody reads.
    CompletableFuture<Void> told =
        CompletableFuture.runAsync(
            () -> tellUntilTheEnd(listener), task -> new Thread(task, "millrace progress").start());
    Report last = await();
    told.exceptionally(outOfMemory -> null)
        .completeOnTimeout(null, PATIENCE.toNanos(), TimeUnit.NANOSECONDS)
        .join();
    return last;
  }

  private void tellUntilTheEnd(RunListener listener) {
    Report now = report();
    for (; now.status() == Report.Status.RUNNING; now = await(listener.interval())) {
      listener.on(new RunEvent.Progressed(now));
    }
    listener.on(new RunEvent.Ended(now));
  }

  /** Like {@link #await()}, but returns how the run stands when the time is up. */
  public Report await(Duration limit) {
    try {
      return result.get(limit.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      return report();
    } catch (InterruptedException e) {
      cancel();
      Thread.currentThread().interrupt();
      return result.join();
    } catch (ExecutionException e) {
      throw new IllegalStateException("the run could not be wound up", e.getCause());
    }
  }

  /** Ends the run soon and publishes nothing, unless it has begun to commit. It does not wait. */
  public void cancel() {
    services.scheduler.cancel();
    services.resources.cancel();
  }

  /** Returns whether a run inside another has, by its failure, left that one as it found it. */
  public boolean leftNothing() {
    return !services.resources.hasUsedOuterTransaction();
  }

  private void supervise() {
    try {
      boolean committed = runAndCommit();
      if (!committed) {
        Headroom.release();
      }
      result.complete(completed(windUp(committed)));
    } catch (InterruptedException | RuntimeException | Error e) {
      Headroom.release();
      try {
        cancel();
        services.scheduler.interruptAll();
        services.close();
      } finally {
        result.completeExceptionally(e);
      }
    }
  }

  private boolean runAndCommit() throws InterruptedException {
    try {
      return takeTurn()
          && runWorkers()
          && (services.setup.isDry()
              || (runLastStep()
                  && services.resources.commit(services.failures, services.scheduler)));
    } catch (OutOfMemoryError e) {
      services.failures.fail(WHOLE, e);
      Headroom.release();
      stopWorkers();
      return false;
    }
  }

  private boolean runLastStep() {
    Task step = services.setup.storage().lastStep();
    try {
      if (step != null && !stages.isEmpty()) {
        Stage first = stages.get(0);
        step.run(new CopyContext(first, WHOLE, new CopyPorts(first)));
      }
      return true;
    } catch (Exception e) {
      services.failures.fail(WHOLE, e);
      return false;
    }
  }

  /** Waits for the runs that it overlaps with, and returns whether it may go on. */
  private boolean takeTurn() {
    try {
      if (!services.setup.isDry()) {
        services.setup.storage().lock(services.scheduler::isCancelled);
      }
      return true;
    } catch (CancellationException stopped) {
      return false;
    } catch (RuntimeException e) {
      services.failures.fail(WHOLE, e);
      return false;
    }
  }

  private Report windUp(boolean committed) {
    Report.Status status =
        committed
            ? Report.Status.SUCCEEDED
            : services.failures.hasFailed() ? Report.Status.FAILED : Report.Status.CANCELLED;
    try {
      if (committed) {
        stages.stream()
            .filter(stage -> stage.earlyStop.wasCutShort())
            .forEach(stage -> services.setup.storage().stoppedEarly(stage.transform));
      }
      services.close();
      return snapshot(status);
    } catch (OutOfMemoryError e) {
      // The outcome is settled, and must be told as it is.
      Headroom.release();
      services.close();
      return snapshot(status);
    }
  }

  /** The outcome is settled, so nothing that goes wrong in telling of it may change it. */
  private Report completed(Report report) {
    try {
      return ending.apply(withData(report));
    } catch (RuntimeException | OutOfMemoryError e) {
      LoggerFactory.getLogger(Run.class).warn("cannot tell what the run has read and written", e);
      return report;
    }
  }

  private Report withData(Report report) {
    List<Dataset> datasets = new ArrayList<>();
    List<Rejects> rejects = new ArrayList<>();
    ParentRun parent = services.setup.parent();
    for (int i = 0; i < stages.size(); i++) {
      StageData data = stages.get(i).data;
      data.finish(report.transforms().get(i), stages.get(i).meter);
      if (parent == null) {
        datasets.addAll(data.log.datasets(services.resources, report.succeeded()));
        rejects.addAll(data.log.rejects());
      } else {
        data.log.handTo(parent.data, parent.caller.transform().name() + "/", report.succeeded());
      }
    }
    return report.withData(List.copyOf(datasets), List.of(), List.copyOf(rejects));
  }

  /** Returns whether all went well. */
  private boolean runWorkers() throws InterruptedException {
    Scheduler scheduler = services.scheduler;
    try {
      startWorkers();
      while (!scheduler.awaitEnd(TICK)) {
        if (Double.isNaN(processSecondsAtStart)) {
          processSecondsAtStart = processSeconds();
        }
        stages.forEach(Stage::tick);
        startWorkers();
        failIfStranded();
      }
    } catch (OutOfMemoryError e) {
      // When the heap is full, any thread may be the one to hear of it.
      services.failures.fail(WHOLE, e);
    }
    stopWorkers();
    return !scheduler.isCancelled();
  }

  private void stopWorkers() throws InterruptedException {
    Scheduler scheduler = services.scheduler;
    if (scheduler.isCancelled()) {
      scheduler.interruptAll();
      stages.forEach(Stage::cancel);
      stages.forEach(Stage::forgetUnstarted);
    }
    for (Worker worker : scheduler.awaitExit(PATIENCE)) {
      // It may be stuck on the very log, which must not hold up the clean-up.
      CleanUp.aside(
          () ->
              LoggerFactory.getLogger(Run.class)
                  .warn("{} did not stop when it was cancelled", worker.getName()),
          worker.getName(),
          Run.class.getClassLoader());
    }
  }

  private void startWorkers() {
    try {
      services.scheduler.start();
    } catch (OutOfMemoryError e) {
      services.failures.fail(
          WHOLE, new Failure("this machine cannot start that many threads; use fewer copies", e));
    }
  }

  /** Only a fault in the engine leads here. A failure then serves users better than a hang. */
  private void failIfStranded() {
    List<String> names = services.scheduler.stranded().stream().map(Worker::getName).toList();
    if (!names.isEmpty()) {
      services.failures.fail(
          WHOLE, new IllegalStateException("nothing is left that could wake " + names));
    }
  }

  private Report snapshot(Report.Status status) {
    double seconds = (System.nanoTime() - started) / 1e9;
    List<TransformMetrics> transforms =
        stages.stream().map(stage -> stage.metrics(status)).toList();
    return new Report(
        id,
        status,
        seconds,
        transforms,
        Bottleneck.find(
            transforms,
            seconds,
            Double.isNaN(processSecondsAtStart) ? 0 : processSeconds() - processSecondsAtStart,
            Runtime.getRuntime().availableProcessors()),
        status == Report.Status.FAILED ? services.failures.failure() : Optional.empty());
  }

  private static double processSeconds() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos() / 1e9;
  }
}
