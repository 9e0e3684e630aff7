package dev.millrace.engine.workflow;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.millrace.api.DataName;
import dev.millrace.api.Locks;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.EarlierInputs;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.file.CallSite;
import dev.millrace.engine.file.HandedFiles;
import dev.millrace.engine.metrics.ActionReport;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.Dataset.Direction;
import dev.millrace.engine.metrics.DatasetTotals;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.planner.FileDatasets;
import dev.millrace.engine.run.CleanUp;
import dev.millrace.engine.yaml.Problems;
import java.io.Closeable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One try at an action, on a thread of its own so that it can be timed out and cancelled. */
final class Attempt implements ActionContext {
  /** How long a stopped attempt is waited for, unless a run of its own is still winding up. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /**
   * How an attempt ended.
   *
   * @param failure null if it succeeded
   * @param isAnswer whether the failure is only the no of a test
   * @param repeatable whether another attempt cannot do anything twice
   */
  record Ending(@Nullable RunFailure failure, boolean isAnswer, boolean repeatable) {}

  private final Execution execution;
  private final int number;
  private final Queue<AutoCloseable> cancellers = new ConcurrentLinkedQueue<>();
  private final DatasetTotals datasets = new DatasetTotals();
  private Handover handover = Handover.NOTHING;
  private volatile ClassLoader loader = Attempt.class.getClassLoader();
  private volatile @Nullable ActionPlan planned;
  private volatile boolean repeatable = true;
  private volatile boolean inCommit;
  private volatile boolean running;
  private boolean stopped;
  private int calls;
  private volatile List<RowSet> rows = List.of();
  private volatile Set<String> repeatedFiles = Set.of();

  Attempt(Execution execution, int number) {
    this.execution = execution;
    this.number = number;
  }

  /** Runs it to its end. An interrupt stops it, and is passed on. Returns nothing if it did. */
  Optional<Ending> run() {
    FutureTask<Ending> task = new FutureTask<>(this::work);
    Thread thread = new Thread(task, execution.path.toString());
    thread.setDaemon(true);
    thread.start();
    Duration timeout = execution.action.keys().timeout();
    try {
      return Optional.of(
          task.get(timeout == null ? Long.MAX_VALUE : timeout.toNanos(), TimeUnit.NANOSECONDS));
    } catch (TimeoutException e) {
      Optional<Ending> late = stop(thread, task);
      String message =
          "it took longer than its timeout" + (late.isEmpty() ? ", and would not stop" : "");
      return late.filter(this::stands)
          .or(
              () ->
                  Optional.of(
                      new Ending(new RunFailure(message), false, late.isPresent() && repeatable)));
    } catch (InterruptedException e) {
      Optional<Ending> late = stop(thread, task);
      Thread.currentThread().interrupt();
      return late.filter(this::stands);
    } catch (ExecutionException e) {
      throw new IllegalStateException("an action's failure could not be put into words", e);
    }
  }

  /** Work that had committed before it could be stopped must be reported as it is. */
  private boolean stands(Ending ending) {
    return ending.failure() == null || ending.failure().inCommit();
  }

  private Ending work() {
    try {
      if (execution.parallel != null) {
        return runBranches(execution.parallel);
      }
      Problems problems = new Problems();
      ActionScope scope = execution.scope(problems);
      Optional<ActionPlan> plan = scope.plan();
      problems.refuseIfAny();
      loader = scope.classLoader();
      rows = scope.rowSetsTaken();
      Thread.currentThread().setContextClassLoader(loader);
      checkNotStopped();
      // Only the handler of a refused workflow can come here without a problem.
      planned = plan.orElseThrow(() -> new Failure("it uses a parameter that has no value"));
      Optional<String> objection = plan.orElseThrow().work().objection(this);
      return new Ending(
          objection.map(execution::masked).map(RunFailure::new).orElse(null),
          objection.isPresent(),
          true);
    } catch (Exception | Error e) {
      RunFailure failure = RunFailure.of(e);
      return new Ending(
          new RunFailure(
              execution.masked(failure.message()), failure.cause(), failure.unexpected(), inCommit),
          false,
          repeatable);
    } finally {
      datasets().forEach(execution.workflow.host::used);
    }
  }

  private Ending runBranches(ParallelRun parallel) {
    planned = ParallelRun.PLAN;
    startRunning();
    try {
      Ending ending = parallel.attempt(number);
      repeatable = ending.repeatable();
      return ending;
    } finally {
      running = false;
    }
  }

  private synchronized List<Dataset> datasets() {
    return datasets.inOrder();
  }

  private synchronized void note(Direction direction, DataName data, Map<String, Long> counts) {
    datasets.add(FileDatasets.of(execution.path.toString(), direction, data, counts));
  }

  private Optional<Ending> stop(Thread thread, FutureTask<Ending> task) {
    synchronized (this) {
      stopped = true;
    }
    thread.interrupt();
    cancelAll();
    for (boolean wasRunning = true; wasRunning; ) {
      wasRunning = running;
      try {
        return Optional.ofNullable(Uninterruptibles.getUninterruptibly(task, PATIENCE));
      } catch (TimeoutException | ExecutionException e) {
        LoggerFactory.getLogger(Attempt.class).debug("{} has not stopped", execution.path, e);
      }
    }
    return Optional.empty();
  }

  private void cancelAll() {
    for (AutoCloseable next = cancellers.poll(); next != null; next = cancellers.poll()) {
      CleanUp.aside(next, execution.path.toString(), loader);
    }
  }

  private synchronized void checkNotStopped() {
    if (stopped) {
      throw new CancellationException("the action was stopped");
    }
  }

  private synchronized void startRunning() {
    checkNotStopped();
    running = true;
  }

  Optional<ActionPlan> plan() {
    return Optional.ofNullable(planned);
  }

  /** Returns what it has handed on, which the caller then owns. */
  synchronized Handover handover() {
    return handover;
  }

  @Override
  public void log(String message) {
    execution.listener.logged(execution.path, execution.masked(message));
  }

  @Override
  public void expect(List<String> keys) {
    execution.calls.expect(keys);
    repeatedFiles = execution.workflow.host.handed().repeatedIn(rows);
  }

  @Override
  public Handover call(Call call) {
    calls++;
    return runCall(call, new CallLog.Key(Integer.toString(calls), false));
  }

  @Override
  public Handover call(Call call, String key) {
    HandedFiles.refuseAny(repeatedFiles, call);
    return execution.calls.isDone(key)
        ? Handover.NOTHING
        : runCall(call, new CallLog.Key(key, true));
  }

  private Handover runCall(Call call, CallLog.Key key) {
    checkNotStopped();
    WorkflowStart start = execution.calls.startOf(call, key, number);
    CallSite site = key.isExpected() ? execution.site().inLoop() : execution.site();
    CallResult called;
    try {
      called =
          execution.workflow.host.run(call, start, execution.listener, site, this::startRunning);
    } finally {
      running = false;
    }
    execution.calls.runs.add(
        called.result().status().name(),
        new ActionReport.Called(call.callee().name(), execution.shown(call), called.result()));
    if (!execution.calls.record(call, key, number, start, called)) {
      repeatable = false;
    }
    if (called.result().failure().filter(RunFailure::inCommit).isPresent()) {
      inCommit = true;
    }
    return called.orThrow("");
  }

  @Override
  public synchronized void handOn(Handover more) {
    more.values().keySet().forEach(Argument::checkName);
    if (more.rows() != null) {
      CleanUp.quietly(handover);
    }
    handover = handover.then(more);
  }

  @Override
  public void haveRead(DataName source, Map<String, Long> counts) {
    note(Direction.READ, source, counts);
  }

  @Override
  public void haveWritten(DataName target, Map<String, Long> counts) {
    note(Direction.WRITTEN, target, counts);
  }

  @Override
  public Closeable hold(Consumer<Locks> declaration) {
    return execution.workflow.host.hold(declaration);
  }

  @Override
  public EarlierInputs earlierInputs() {
    return execution.workflow.host.inputs();
  }

  @Override
  public <T> T acrossAttempts(Class<T> type, Supplier<? extends T> maker) {
    return type.cast(execution.lasting.computeIfAbsent(type, absent -> maker.get()));
  }

  @Override
  public <T> T acrossActions(Class<T> type, Supplier<? extends T> maker) {
    return type.cast(execution.workflow.host.shared().computeIfAbsent(type, absent -> maker.get()));
  }

  @Override
  public void onCancel(AutoCloseable cancel) {
    cancellers.add(cancel);
    synchronized (this) {
      if (stopped) {
        cancelAll();
      }
    }
  }
}
