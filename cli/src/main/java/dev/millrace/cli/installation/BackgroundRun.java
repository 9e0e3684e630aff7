package dev.millrace.cli.installation;

import dev.millrace.api.command.Running;
import dev.millrace.cli.MaskedJson;
import dev.millrace.cli.history.RunRecorder;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Job;
import dev.millrace.engine.Options;
import dev.millrace.engine.Pipeline;
import dev.millrace.engine.Workflow;
import dev.millrace.engine.metrics.MetricsJson;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.Result;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.run.Run;
import dev.millrace.engine.yaml.RefusedException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A pipeline or workflow on a thread of its own, which an interrupt cancels. */
final class BackgroundRun implements Running {
  private final Transcript transcript = new Transcript();
  private final Options options;
  private final CapturedLog log;
  private final Thread thread;
  private volatile Supplier<Result> state = () -> Report.unstarted(Report.Status.RUNNING, null);
  private volatile @Nullable Result result;

  private BackgroundRun(Engine engine, Path file, Options options) {
    this.options = options.standardOutput(transcript);
    options.secrets().beCautious();
    log = new CapturedLog(options.secrets()::masked);
    thread = new Thread(() -> result = run(engine, file), "millrace " + file);
  }

  static Running start(Engine engine, Path file, Options options) {
    BackgroundRun run = new BackgroundRun(engine, file, options);
    run.thread.start();
    return run;
  }

  private Result run(Engine engine, Path file) {
    log.capture();
    String id = Report.newId();
    try (log;
        RunRecorder recorder = RunRecorder.start(System.getenv(), id, file, null, log::println)) {
      log.copyTo(recorder.log());
      recorder.follow(options.runId(id));
      Result ended;
      try {
        Job job = engine.open(file, options);
        recorder.planned(job, engine.isForeign(file));
        ended = run(job, recorder);
      } catch (RuntimeException | Error e) {
        boolean cancelled = Thread.currentThread().isInterrupted();
        String message = RunFailure.of(e).message();
        ended =
            cancelled
                ? Report.unstarted(Report.Status.CANCELLED, null)
                : Report.unstarted(Report.Status.FAILED, message);
        if (!cancelled && e instanceof RefusedException) {
          recorder.refused(message, null);
        }
      }
      recorder.ended(ended);
      return ended;
    }
  }

  private Result run(Job job, RunRecorder recorder) {
    if (job instanceof Workflow workflow) {
      WorkflowWatch watch = new WorkflowWatch(log);
      state = watch::report;
      return workflow.run(recorder.around(watch));
    } else if (Thread.currentThread().isInterrupted()) {
      ((Pipeline) job).discard();
      return Report.unstarted(Report.Status.CANCELLED, null);
    }
    Run run = ((Pipeline) job).start();
    state = run::report;
    return run.await();
  }

  private Result now() {
    Result last = result;
    return last == null ? state.get() : last;
  }

  @Override
  public String metrics() {
    return MaskedJson.of(MetricsJson.of(now()), options.secrets());
  }

  @Override
  public String output() {
    return transcript.toString();
  }

  @Override
  public String log() {
    return log.toString();
  }

  @Override
  public Optional<String> environment() {
    return options.environmentInForce();
  }

  @Override
  public boolean hasEnded() {
    return now().status() != Report.Status.RUNNING;
  }

  @Override
  public void cancel() {
    thread.interrupt();
  }

  @Override
  public void close() {
    cancel();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
