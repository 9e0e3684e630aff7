package dev.millrace.engine;

import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.plan.Explanation;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.run.Run;
import dev.millrace.engine.run.RunSetup;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A planned pipeline. It runs once, since its plan depends on what its files held. */
public final class Pipeline implements Job {
  private final List<PlannedTransform> plan;
  private final RunSetup setup;
  private final AtomicBoolean started = new AtomicBoolean();

  private final List<String> notices;

  Pipeline(List<PlannedTransform> plan, List<String> notices, RunSetup setup) {
    this.notices = notices;
    this.plan = plan;
    this.setup = setup;
  }

  /** Returns the transforms, each after those that it reads. */
  public List<PlannedTransform> transforms() {
    return plan;
  }

  /** Returns the plan in words: fields, copies, and what the planner added. */
  @Override
  public String explain() {
    return Explanation.of(plan);
  }

  /** Returns what a user should be told before the run, though it is no mistake. */
  @Override
  public List<String> notices() {
    return notices;
  }

  /** Starts the run on threads of its own. */
  public Run start() {
    if (started.getAndSet(true)) {
      throw new IllegalStateException("a pipeline runs once; plan it again");
    }
    return Run.start(plan, setup);
  }

  /** Frees what planning has downloaded, for a pipeline that will not be started. */
  public void discard() {
    if (!started.getAndSet(true)) {
      setup.files().close();
    }
  }

  /** Runs to the end. A failure is in the report, and is not thrown. */
  @Override
  public Report run() {
    return start().await();
  }
}
