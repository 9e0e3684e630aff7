package dev.millrace.engine;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.call.CallFailure;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.definition.Document;
import dev.millrace.engine.lock.HeldLocks;
import dev.millrace.engine.lock.WantedLocks;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.engine.planner.Explanation;
import dev.millrace.engine.run.Run;
import dev.millrace.engine.run.RunSetup;
import dev.millrace.engine.workflow.CallResult;
import dev.millrace.engine.yaml.RefusedException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/**
 * A planned pipeline. It can run any number of times, and at the same time. Its file is read only
 * once, but fields and file names follow the data, so each later run is planned again, and may
 * throw RefusedException.
 */
public final class Pipeline implements Job {

  private final PipelinePlanning planning;
  private final ResolvedPlan plan;
  private final RunSetup setup;
  private final AtomicBoolean used = new AtomicBoolean();

  Pipeline(PipelinePlanning planning, ResolvedPlan plan, boolean dry) {
    this.planning = planning;
    this.plan = plan;
    setup = planning.setup(plan, dry);
  }

  /** Returns the transforms, each after those that it reads. */
  public List<PlannedTransform> transforms() {
    return plan.transforms();
  }

  public ResolvedPlan plan() {
    return plan;
  }

  /** Returns its file as it was read, or else its translation. */
  public Document document() {
    return requireNonNull(planning.document);
  }

  /** Returns the plan in words: fields, copies, and what the planner added. */
  @Override
  public String explain() {
    return Explanation.of(plan);
  }

  /** Returns what a user should be told before the run, though it is no mistake. */
  @Override
  public List<String> notices() {
    return planning.notices(plan);
  }

  /**
   * Waits until no other run writes what this one will, and returns the pipeline to start or
   * discard. After a wait that is a new one, planned from the files and the state as they are now.
   * A wait that fails, or is interrupted, ends the run once it is started.
   */
  public Pipeline inTurn() {
    return (used.get() ? planning.again() : this).takeTurn();
  }

  private Pipeline takeTurn() {
    return renewed(WantedLocks::acquireState)
        .renewed(locks -> locks.acquire(() -> false))
        .withPositions();
  }

  /** Reads them before the run would, so that its notices can tell where it starts. */
  private Pipeline withPositions() {
    try {
      if (!setup.isDry() && !planning.positions.isEmpty()) {
        lock();
        planning.positions.open(false);
      }
    } catch (RuntimeException e) {
      planning.locks.fail(e);
    }
    return this;
  }

  /**
   * Takes its locks, for another engine that runs its plan. {@link #discard} lets them go.
   *
   * @throws Failure if the wait is too long
   */
  public void lock() {
    planning.locks.acquire(() -> false);
  }

  private Pipeline renewed(Consumer<WantedLocks> acquire) {
    try {
      if (!setup.isDry()) {
        acquire.accept(planning.locks);
        Optional<Pipeline> other = planning.planAgainIfStale();
        if (other.isPresent()) {
          used.set(true);
          return other.get().renewed(acquire);
        }
      }
    } catch (RefusedException | Refusal e) {
      planning.locks.fail(new Failure(String.valueOf(e.getMessage()), e));
    } catch (RuntimeException e) {
      planning.locks.fail(e);
    }
    return this;
  }

  /** Returns what it remembers between runs. After that it is not to be run, but discarded. */
  public PipelineState state() {
    return new PipelineState(planning, plan);
  }

  /** Starts the run on threads of its own. If it keeps values, this first waits for their file. */
  public Run start() {
    return unused().begin();
  }

  private Pipeline unused() {
    return used.getAndSet(true) ? planning.again() : this;
  }

  private Run begin() {
    Pipeline current = renewed(WantedLocks::acquireState);
    return Run.start(current.plan, current.setup, current.planning.nextRunId(), current::ended);
  }

  private Report ended(Report report) {
    Report whole = completed(report);
    return planning.commitsAlone() && !setup.isDry() ? announce(whole, planning.options) : whole;
  }

  /** Adds what only planning knows to the last report of a run, for another engine. */
  public Report completed(Report report) {
    return planning.completed(report);
  }

  /** Tells of a pipeline that has ended. Its outcome stands, whatever the listener does. */
  static Report announce(Report report, Options options) {
    try {
      options.onPipelineEnd.accept(report);
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Pipeline.class).warn("the listener for a pipeline's end failed", e);
    }
    return report;
  }

  /** Frees what planning has downloaded, and any locks, for a pipeline that will not be started. */
  public void discard() {
    if (!used.getAndSet(true)) {
      try (HeldLocks unused = planning.locks.held()) {
        planning.files.close();
      }
    }
  }

  /** In its turn, returns whether a run that then crashed has loaded the files of its call. */
  boolean isDoneAlready() {
    try {
      return planning.isDoneAlready();
    } catch (Failure e) {
      throw new CallFailure(String.valueOf(e.getMessage()), e);
    }
  }

  /** Returns what its run, which has ended, gives its caller. */
  CallResult resultOf(Report report) {
    boolean changed = report.succeeded() ? planning.writes(plan) : planning.run.isIrreversible();
    return new CallResult(report, planning.boundary.handover(), changed);
  }

  /** Runs to the end. A failure is in the report, and is not thrown. */
  @Override
  public Report run() {
    return unused().takeTurn().begin().await();
  }
}
