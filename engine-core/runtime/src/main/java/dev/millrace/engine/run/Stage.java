package dev.millrace.engine.run;

import dev.millrace.api.Input;
import dev.millrace.api.Work;
import dev.millrace.api.data.Batch;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.run.ContextLoader;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Task;
import dev.millrace.engine.flow.BatchQueue;
import dev.millrace.engine.flow.Inlet;
import dev.millrace.engine.flow.Outlet;
import dev.millrace.engine.flow.Step;
import dev.millrace.engine.flow.Worker;
import dev.millrace.engine.metrics.RejectTotals;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.TransformMetrics;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** One transform in a run: its workers, and the ends of its hops. Subclasses say who does what. */
abstract class Stage {
  final PlannedTransform transform;
  final RunServices services;
  final Resources.Owner owner;
  final StageMeter meter;
  final StageData data;
  final List<Outlet> outlets = new ArrayList<>();

  /** The workers of the copies, in order. */
  final List<Worker> copies = new CopyOnWriteArrayList<>();

  final List<Worker> workers = new CopyOnWriteArrayList<>();
  final EarlyStop earlyStop = new EarlyStop(this);

  private final Map<Input, Inlet> inlets = new LinkedHashMap<>();
  private final Deque<AutoCloseable> untilTheEnd = new ConcurrentLinkedDeque<>();
  private final Queue<AutoCloseable> cancellers = new ConcurrentLinkedDeque<>();
  private final Queue<SpillFile> spillFiles = new ConcurrentLinkedDeque<>();
  private final AtomicInteger working = new AtomicInteger();

  /** The outputs whose rows keep their positions. */
  private final BitSet positioned = new BitSet();

  private boolean stopped;

  Stage(PlannedTransform transform, RunServices services) {
    this.transform = transform;
    this.services = services;
    this.owner = services.nextOwner(transform);
    boolean keyed = transform.plan().work() instanceof Work.ByKey;
    for (PlannedInput input : transform.inputs()) {
      List<Inlet.Feed> feeds =
          input.hops().stream()
              .map(
                  hop ->
                      new Inlet.Feed(
                          services.queueOf(hop),
                          input.arrangementOf(hop),
                          hop.keepsPositions() || hop.share() != Hop.WHOLE))
              .toList();
      long first = keyed ? inlets.size() * Inlet.POSITIONS_PER_INPUT : 0;
      inlets.put(
          input.handle(), new Inlet(services.scheduler, feeds, first, input.takesHopsInOrder()));
    }
    for (PlannedOutput output : transform.outputs()) {
      positioned.set(
          outlets.size(), services.plan.readersOf(output).stream().anyMatch(Hop::keepsPositions));
      outlets.add(
          new Outlet(
              services.scheduler,
              queuesOf(services.plan.readersOf(output)),
              queuesOf(services.plan.dealtHopsOf(output)),
              transform.sendOf(output)));
    }
    this.meter = new StageMeter(transform, inlets.values());
    this.data = new StageData(transform, services);
  }

  private List<BatchQueue> queuesOf(List<Hop> hops) {
    return hops.stream().map(services::queueOf).toList();
  }

  static Stage of(PlannedTransform transform, RunServices services) {
    Work work = transform.plan().work();
    if (transform.copies() > 1 && (transform.givesShares() || transform.isPartitioned())) {
      return new DealtStage(transform, services);
    }
    return taskOf(work)
        .<Stage>map(task -> new SingleStage(transform, services, task))
        .orElseGet(() -> new InTurnStage(transform, services));
  }

  /** Returns whether a transform may keep rows until its input ends. */
  static boolean holdsRows(PlannedTransform transform) {
    return taskOf(transform.plan().work()).isPresent();
  }

  static Optional<Task> taskOf(Work work) {
    if (work instanceof Work.Single single) {
      return Optional.of(single.task());
    } else if (work instanceof Work.ByKey byKey) {
      return Optional.of(byKey.task());
    }
    return work instanceof Work.InShares shares ? Optional.of(shares.task()) : Optional.empty();
  }

  /** The work of one copy. */
  interface CopyBody {
    void run(CopyContext context) throws Exception;
  }

  /** Adds the next copy. */
  final void addCopy(CopyPorts ports, CopyBody body) {
    String of = transform.isTuned() ? "" : " of " + transform.copies();
    boolean alone = transform.copies() == 1 && !transform.isTuned();
    String label = transform.name() + (alone ? "" : " (copy " + (copies.size() + 1) + of + ")");
    CopyContext context = new CopyContext(this, label, ports);
    Worker worker = addWorker(label, label, () -> body.run(context));
    copies.add(worker);
    meter.addCopy(worker, context.counts);
  }

  /** Adds a worker that deals or orders rows for the copies. */
  final Worker addHelper(String job, Step body) {
    Worker worker = addWorker(transform.name() + " (" + job + ")", transform.name(), body);
    meter.addHelper(worker);
    return worker;
  }

  private Worker addWorker(String name, String blamed, Step body) {
    working.incrementAndGet();
    Worker worker =
        services.scheduler.worker(
            name,
            transform.classLoader(),
            this::isUnwanted,
            () -> {
              attempt(blamed, body);
              workerEnded();
            });
    workers.add(worker);
    return worker;
  }

  private void workerEnded() {
    if (working.decrementAndGet() == 0) {
      attempt(transform.name(), this::finish);
    }
  }

  /** A cancelled run starts no more workers, but what the others opened must still be closed. */
  final void forgetUnstarted() {
    try (ContextLoader unused = new ContextLoader(transform.classLoader())) {
      for (Worker worker : workers) {
        if (worker.getState() == Thread.State.NEW) {
          workerEnded();
        }
      }
    }
  }

  private void attempt(String blamed, Step step) {
    try {
      step.run();
    } catch (Throwable e) {
      fail(blamed, e);
    }
  }

  /** Fails the run, unless nothing wants this transform's rows any more. */
  final void fail(String blamed, Throwable failure) {
    if (!isUnwanted() && services.failures.fail(blamed, failure)) {
      meter.failed();
      data.rejects.failed(failure);
    }
  }

  /** Like {@link #fail}, once every row before the failure has been sent. */
  final void failInOrder(String blamed, Exception failure) {
    earlyStop.awaitReaders();
    fail(blamed, failure);
  }

  private void finish() {
    cancellers.clear();
    // Otherwise a cancelled transform would look, to the one before it, like a reader that is done.
    if (!services.scheduler.isCancelled()) {
      closeInlets();
    }
    for (AutoCloseable next = untilTheEnd.poll(); next != null; next = untilTheEnd.poll()) {
      attempt(transform.name(), next::close);
    }
    attempt(transform.name(), this::closeSpillFiles);
    if (!services.scheduler.isCancelled()) {
      meter.done();
    }
  }

  /** Says who writes some of the hops that leave this transform. */
  final void writtenBy(List<BatchQueue> queues, List<Worker> writers) {
    queues.forEach(queue -> queue.writtenBy(writers, earlyStop.newReader()));
  }

  /** Throws if the run is cancelled, or if every reader of this transform has left. */
  final void checkWanted() {
    services.scheduler.checkCancelled();
    if (isUnwanted()) {
      throw new CancellationException("nothing reads these rows any more");
    }
  }

  final boolean isUnwanted() {
    return earlyStop.hasHappened();
  }

  final Inlet inlet(Input input) {
    Inlet inlet = inlets.get(input);
    if (inlet == null) {
      throw new IllegalArgumentException("not an input that this transform asked for");
    }
    return inlet;
  }

  final void closeInlets() {
    inlets.values().forEach(Inlet::close);
  }

  /** Sends rows, which must come in their final order, to an output's readers. */
  final void send(int output, Batch batch) {
    if (output == outlets.size() - 1) {
      data.rejects.sending(batch);
    }
    outlets.get(output).send(keepsPositions(output) ? batch : batch.withoutPositions());
  }

  final boolean keepsPositions(int output) {
    return positioned.get(output);
  }

  /** Ends every output. */
  final void endOutputs() {
    checkErrorPercent();
    outlets.forEach(Outlet::end);
  }

  /** Fails the run if too great a share of its rows has failed. All of those have been sent. */
  final void checkErrorPercent() {
    if (transform.options().maxErrorPercent() == null) {
      return;
    } else if (services.setup.isPortion()) {
      meter.count(RejectTotals.ROWS_JUDGED, rowsJudged());
      return;
    }
    Optional<Failure> excess = data.rejects.excessIn(rowsJudged());
    if (excess.isPresent()) {
      failInOrder(transform.name(), excess.get());
    }
  }

  /** Returns the rows that could have been error rows. Those of a lookup, for one, could not. */
  private long rowsJudged() {
    if (transform.inputs().isEmpty()) {
      return meter.given() + data.rejects.sent();
    }
    long rows = 0;
    for (PlannedInput input : transform.inputs()) {
      if (input.role().equals(transform.primaryInput().role())) {
        rows += inlet(input.handle()).rowsTaken();
      }
    }
    return rows;
  }

  /** Returns a plugin's object, after arranging to close it when the transform ends. */
  final <T> T closeAtEnd(T resource) {
    if (resource instanceof AutoCloseable closeable) {
      untilTheEnd.push(closeable);
    }
    return resource;
  }

  final SpillFile spillFile() throws IOException {
    SpillFile file = services.resources.keep(services.setup.storage().spillFile(), owner);
    spillFiles.add(file);
    return file;
  }

  private void closeSpillFiles() throws IOException {
    for (SpillFile file : spillFiles) {
      meter.count(TransformMetrics.UNCLOSED_SPILL_FILES, file.isOpen() ? 1 : 0);
      file.close();
    }
  }

  /** Returns what closes a plugin's object, if it has to be closed. */
  static AutoCloseable closing(Object resource) {
    return resource instanceof AutoCloseable closeable ? closeable : () -> {};
  }

  final void onCancel(AutoCloseable canceller) {
    cancellers.add(canceller);
    // The others may have been called already.
    checkWanted();
  }

  /** Called by the run every few milliseconds. */
  void tick() {
    meter.sample();
    if (isUnwanted() && inlets.isEmpty() && !stopped) {
      // A source may be waiting on a pipe that nobody needs any more. A reader is left alone: an
      // interrupt could close a spill file or a connection that it shares with other transforms.
      stopped = true;
      copies.forEach(Thread::interrupt);
      cancel();
    }
  }

  /** Ends waits that an interrupt does not. */
  final void cancel() {
    for (AutoCloseable next = cancellers.poll(); next != null; next = cancellers.poll()) {
      CleanUp.aside(next, transform.name(), transform.classLoader());
    }
  }

  final TransformMetrics metrics(Report.Status status) {
    List<TransformMetrics.HopRows> hops = new ArrayList<>();
    for (Hop hop : transform.hops()) {
      hops.add(
          new TransformMetrics.HopRows(hop.from().reference(), services.queueOf(hop).rowsSoFar()));
    }
    boolean undone =
        status != Report.Status.RUNNING && status != Report.Status.SUCCEEDED && data.isRolledBack();
    TransformMetrics metrics = meter.snapshot(services.scheduler.isCancelled(), undone, hops);
    return transform.effects().changesDatabase() && !services.setup.isDry()
        ? metrics.withWritten(undone ? 0 : meter.changed())
        : metrics;
  }
}
