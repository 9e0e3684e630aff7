package dev.millrace.cli.history;

import dev.millrace.engine.Job;
import dev.millrace.engine.Options;
import dev.millrace.engine.Pipeline;
import dev.millrace.engine.Workflow;
import dev.millrace.engine.metrics.MetricsJson;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.Result;
import dev.millrace.engine.metrics.WorkflowReport;
import dev.millrace.engine.plugin.Versions;
import dev.millrace.engine.workflow.WorkflowListener;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes one run's record: at the start, once it is planned, when its log has grown, and at the
 * end. Whatever goes wrong with that is told once, and never thrown. Any thread may call it.
 */
public final class RunRecorder implements AutoCloseable {
  private static final int LONGEST_ERROR = 100_000;
  private static final long LOG_EVERY_MILLIS = 2000;

  private final Map<String, String> variables;
  private final String id;
  private final String file;
  private final @Nullable String job;
  private final Consumer<String> notices;
  private final RunTotals totals = new RunTotals();
  private final RecordedLog log = new RecordedLog();
  private @Nullable Map<String, Object> picture;
  private @Nullable Path history;
  private @Nullable RecordFile record;
  private volatile Options options = new Options();
  private boolean begun;
  private boolean planned;
  private boolean unstarted;
  private @Nullable String kind;
  private @Nullable String continues;
  private @Nullable RestartPlan restart;
  private @Nullable Result result;
  private RunStatus status = RunStatus.RUNNING;
  private @Nullable String error;
  private @Nullable Instant ended;
  private Map<String, @Nullable String> writtenParameters = Map.of();
  private boolean complained;

  RunRecorder(
      Map<String, String> variables,
      String id,
      Path file,
      @Nullable String job,
      Consumer<String> notices) {
    this.variables = variables;
    this.id = id;
    this.file = RunHistory.nameOf(file);
    this.job = job == null || job.isEmpty() ? null : job;
    this.notices = notices;
  }

  /**
   * Starts the record, unless the environment's variables turn the history off. That is done beside
   * the planning, since it takes some milliseconds.
   *
   * @param notices who is told if it cannot be written
   */
  public static RunRecorder start(
      Map<String, String> variables,
      String id,
      Path file,
      @Nullable String job,
      Consumer<String> notices) {
    RunRecorder recorder = new RunRecorder(variables, id, file, job, notices);
    Thread thread = new Thread(recorder::keepUp, "millrace history");
    thread.setDaemon(true);
    thread.start();
    return recorder;
  }

  /** So a run that is going, or is killed, has its log. */
  private synchronized void keepUp() {
    begin();
    try {
      while (record != null && status == RunStatus.RUNNING) {
        // Before it is planned, nothing tells what to mask.
        if (kind != null && log.hasNews()) {
          update(options);
        }
        wait(LOG_EVERY_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns where the lines of the run's log go. */
  public RecordedLog log() {
    return log;
  }

  /** Whichever thread comes first does it. */
  synchronized void begin() {
    if (begun) {
      return;
    }
    begun = true;
    try {
      Optional<RunHistory> found = RunHistory.of(variables);
      if (found.isPresent()) {
        record = RecordFile.open(found.get().folder(), id);
        history = found.get().folder();
        update(new Options());
      }
    } catch (IOException | RuntimeException e) {
      complain(e);
    }
  }

  /** Takes the options of the run, which tell of its parameters, secrets and pipelines. */
  public RunTotals follow(Options options) {
    this.options = options.onPipelineEnd(totals).onActionData(totals::add);
    return totals;
  }

  public synchronized void continues(String earlier) {
    continues = earlier;
  }

  /**
   * Notes that the run was accepted.
   *
   * @param foreign whether its file is another tool's
   */
  public synchronized void planned(Job accepted, boolean foreign) {
    begin();
    // This process learns no secrets of what another engine plans. Another tool's file is given
    // all of its project's variables, and plans a file that it calls only when it comes to it.
    planned = !foreign && (accepted instanceof Pipeline || accepted instanceof Workflow);
    kind = accepted instanceof Workflow ? "workflow" : "pipeline";
    picture = record == null ? null : RecordedPicture.of(accepted);
    update(options);
  }

  /** Returns a listener that also tells this how far a workflow has come. */
  public WorkflowListener around(WorkflowListener listener) {
    return new RecordingListener(listener, this);
  }

  synchronized void cameTo(String action) {
    begin();
    if (record != null && status == RunStatus.RUNNING) {
      RecordMask mask = mask(options);
      if (!mask.parameters().equals(writtenParameters)) {
        // A file that was planned just now has shown one to be a secret.
        update(options);
      }
      try {
        record.cameTo(action);
      } catch (IOException e) {
        complain(e);
      }
    }
  }

  /** Stores how to start a workflow again, before its end. Returns whether it could. */
  public synchronized boolean offer(RestartPlan plan, List<String> checkpoint) {
    if (record != null) {
      try {
        record.write(DayFolder.CHECKPOINT, SavedCheckpoint.textOf(checkpoint));
        restart = plan;
      } catch (IOException e) {
        complain(e);
      }
    }
    return restart != null;
  }

  public synchronized void ended(Result result) {
    this.result = result;
    unstarted = isUnstarted(result);
    stopped(result.status(), result.failure().isEmpty() ? null : result.failure().get().message());
  }

  /** Returns whether a workflow has not come to its first action, as after too long a wait. */
  public static boolean isUnstarted(Result result) {
    return result instanceof WorkflowReport report
        && !report.succeeded()
        && report.restart().isEmpty();
  }

  /** Takes what a workflow's handlers then did, if it has any. */
  public synchronized void refused(@Nullable String message, @Nullable Result handled) {
    if (status == RunStatus.RUNNING) {
      result = handled;
      end(RunStatus.REFUSED, message);
    }
  }

  /** Notes an end. Only a failure overrides a cancellation, as after a plugin's {@code exit}. */
  public synchronized void stopped(Report.Status how, @Nullable String message) {
    if (status == RunStatus.RUNNING
        || (status == RunStatus.CANCELLED && how == Report.Status.FAILED)) {
      end(RunStatus.valueOf(how.name()), message);
    }
  }

  /** Returns whether {@code history} will find the run. */
  public synchronized boolean isRecorded() {
    return record != null;
  }

  private void end(RunStatus how, @Nullable String message) {
    begin();
    status = how;
    error = message;
    ended = Instant.ofEpochMilli(Math.max(System.currentTimeMillis(), DayFolder.millisOf(id)));
    RunSummary written = update(options);
    if (written == null && result != null) {
      // The disk or the heap may have room for it without the metrics.
      result = null;
      written = update(options);
    }
    RecordFile open = record;
    if (open != null) {
      try (open) {
        if (written == null) {
          record = null;
          open.withdraw();
        } else {
          open.index(written);
        }
      } catch (IOException e) {
        complain(e);
      }
    }
  }

  /** Returns what it has written, or null if nothing. */
  private @Nullable RunSummary update(Options known) {
    if (record == null) {
      return null;
    }
    try {
      RecordMask mask = mask(known);
      String message = error == null ? null : RecordText.cut(mask.text(error), LONGEST_ERROR);
      RunSummary summary =
          new RunSummary(
              id,
              status,
              ended,
              file,
              job,
              known.environmentInForce().orElse(null),
              totals.rowsRead(),
              totals.rowsWritten(),
              message);
      Map<String, @Nullable Object> json = RunRecord.headOf(summary);
      json.put("error", message);
      json.put("kind", kind);
      json.put("millrace", Versions.millrace());
      json.put("continues", continues);
      json.put("parameters", mask.parameters());
      json.put("picture", mask.tree(picture));
      json.put("log", kind == null && status == RunStatus.RUNNING ? List.of() : log.tree(mask));
      if (status != RunStatus.RUNNING) {
        addDetails(json, mask);
      }
      record.write(json);
      writtenParameters = mask.parameters();
      return summary;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      complain(e);
      return null;
    }
  }

  private void addDetails(Map<String, @Nullable Object> json, RecordMask mask) {
    for (Map.Entry<String, Object> total : totals.tree().entrySet()) {
      json.put(total.getKey(), mask.tree(total.getValue()));
    }
    json.put("unstarted", unstarted);
    json.put("sources", restart == null || !planned ? null : StoredSources.tree(options.secrets()));
    json.put("restart", restart == null ? null : restart.tree(mask));
    if (result != null) {
      Map<String, Object> metrics = MetricsJson.tree(result);
      metrics.keySet().removeAll(List.of("error", "datasets", "kept"));
      json.put("metrics", mask.tree(metrics));
    }
  }

  private RecordMask mask(Options known) {
    return new RecordMask(known.secrets(), known.parameterValues(), planned);
  }

  private void complain(Throwable failure) {
    if (!complained) {
      complained = true;
      notices.accept(
          "cannot write the history of runs (%s); set %s to another folder, or to off"
              .formatted(RecordText.plain(RunHistory.causeOf(failure)), RunHistory.VARIABLE));
    }
  }

  /** Removes old records, after all that matters more. */
  @Override
  public void close() {
    Path folder;
    synchronized (this) {
      if (status == RunStatus.RUNNING) {
        end(RunStatus.FAILED, "the run ended without a result");
      }
      folder = complained ? null : history;
    }
    try {
      if (folder != null) {
        Retention.of(variables).prune(folder, id, System.currentTimeMillis());
      }
    } catch (IOException | RuntimeException e) {
      notices.accept(
          "cannot remove old runs from the history: " + RecordText.plain(RunHistory.causeOf(e)));
    }
  }
}
