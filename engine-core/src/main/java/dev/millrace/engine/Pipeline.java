package dev.millrace.engine;

import dev.millrace.engine.file.DataFiles;
import dev.millrace.engine.flow.Limits;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.plan.Explanation;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.run.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A planned pipeline. It runs once, since its plan depends on what its files held. */
public final class Pipeline {
  private final List<PlannedTransform> plan;
  private final DataFiles files;
  private final Limits limits;
  private final Path temporaryFolder;
  private final AtomicBoolean started = new AtomicBoolean();

  Pipeline(List<PlannedTransform> plan, DataFiles files, Limits limits, Path temporaryFolder) {
    this.plan = plan;
    this.files = files;
    this.limits = limits;
    this.temporaryFolder = temporaryFolder;
  }

  /** Returns the transforms, each after those that it reads. */
  public List<PlannedTransform> transforms() {
    return plan;
  }

  /** Returns the plan in words: fields, copies, and what the planner added. */
  public String explain() {
    return Explanation.of(plan);
  }

  /** Returns what a user should be told before the run, though it is no mistake. */
  public List<String> notices() {
    return Explanation.notices(plan);
  }

  /** Starts the run on threads of its own. */
  public Run start() {
    if (started.getAndSet(true)) {
      throw new IllegalStateException("a pipeline runs once; plan it again");
    }
    return Run.start(plan, limits, temporaryFolder, files);
  }

  /** Frees what planning has downloaded, for a pipeline that will not be started. */
  public void discard() {
    if (!started.getAndSet(true)) {
      files.close();
    }
  }

  /** Runs to the end. A failure is in the report, and is not thrown. */
  public Report run() {
    return start().await();
  }
}
