package dev.millrace.engine.run;

import dev.millrace.api.Input;
import dev.millrace.api.data.Batch;
import dev.millrace.api.key.KeyEncoder;
import dev.millrace.api.run.BatchFunction;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Opener;
import dev.millrace.api.run.Task;
import dev.millrace.engine.flow.BatchQueue;
import dev.millrace.engine.flow.Dealer;
import dev.millrace.engine.flow.Limits;
import dev.millrace.engine.flow.Outlet;
import dev.millrace.engine.flow.PositionMerge;
import dev.millrace.engine.flow.Turn;
import dev.millrace.engine.flow.Worker;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedTransform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies that are each dealt their own rows, by key or in turns. Every copy has a queue from each
 * input's dealer, and one to each output's merge; shares go straight to their recombiner.
 */
final class DealtStage extends Stage {
  private final Map<Input, List<BatchQueue>> dealt = new HashMap<>();

  /** For each output, each copy's queue; none if the output has no reader. */
  private final List<List<BatchQueue>> results = new ArrayList<>();

  /** The copies and merges that are still at work. */
  private final AtomicInteger left;

  private final Once<Opener<BatchFunction>> perCopy;
  private volatile @Nullable Blame earliest;

  private record Blame(String copy, RowFailure failure) {}

  DealtStage(PlannedTransform transform, Services services) {
    super(transform, services);
    left = new AtomicInteger(transform.copies());
    perCopy =
        new Once<>(
            this,
            new Turn(services.scheduler),
            first -> BatchSplits.prepare(BatchSplits.functionsOf(transform), this, first));
    Task task = taskOf(transform.plan().work()).orElse(this::processEachBatch);
    for (int i = 0; i < transform.copies(); i++) {
      SharePorts ports = new SharePorts(i);
      addCopy(ports, context -> work(task, ports, context));
    }
    for (PlannedInput input : transform.inputs()) {
      if (transform.partitions().containsKey(input) || input.equals(transform.primaryInput())) {
        addDealer(input);
      } else {
        inlet(input).readBy(() -> copies);
      }
    }
    for (int output = 0; output < outlets.size(); output++) {
      results.add(output == 0 && transform.givesShares() ? shares() : addMerge(output));
    }
  }

  private void addDealer(PlannedInput input) {
    List<BatchQueue> queues =
        queuePerCopy(
            inlet(input).isBalanced() ? services.limits.withShortQueues() : services.limits);
    Dealer dealer = new Dealer(inlet(input), queues, services.limits);
    List<String> key = transform.partitions().get(input);
    List<Worker> worker =
        List.of(
            addHelper(
                "deal",
                key == null
                    ? dealer::dealInTurns
                    : () -> dealer.dealByKey(KeyEncoder.ofFields(input, key))));
    inlet(input).readBy(() -> worker);
    for (int copy = 0; copy < queues.size(); copy++) {
      List<Worker> reader = List.of(copies.get(copy));
      queues.get(copy).readBy(() -> reader);
      queues.get(copy).writtenBy(worker, () -> closeIfAllLeft(input, queues));
    }
    dealt.put(input, queues);
  }

  private void closeIfAllLeft(Input input, List<BatchQueue> queues) {
    if (queues.stream().allMatch(BatchQueue::isAbandoned) && !services.scheduler.isCancelled()) {
      inlet(input).close();
    }
  }

  private List<BatchQueue> shares() {
    List<BatchQueue> queues = outlets.get(0).queues();
    for (int copy = 0; copy < queues.size(); copy++) {
      writtenBy(List.of(queues.get(copy)), List.of(copies.get(copy)));
    }
    return queues;
  }

  private List<BatchQueue> addMerge(int output) {
    Outlet outlet = outlets.get(output);
    if (outlet.queues().isEmpty()) {
      return List.of();
    }
    left.incrementAndGet();
    List<BatchQueue> queues = queuePerCopy(services.limits);
    PositionMerge merge = new PositionMerge(queues, services.limits, batch -> send(output, batch));
    List<Worker> worker =
        List.of(
            addHelper(
                "order",
                () -> {
                  if (merge.run()) {
                    outlet.end();
                  }
                  queues.forEach(BatchQueue::abandon);
                  leave();
                }));
    writtenBy(outlet.queues(), worker);
    for (int copy = 0; copy < queues.size(); copy++) {
      queues.get(copy).readBy(() -> worker);
      queues.get(copy).writtenBy(List.of(copies.get(copy)), () -> {});
    }
    return queues;
  }

  private List<BatchQueue> queuePerCopy(Limits limits) {
    return Stream.generate(() -> services.newQueue(limits)).limit(transform.copies()).toList();
  }

  private void work(Task task, SharePorts ports, CopyContext context) throws Exception {
    try {
      task.run(context);
      context.errors().flush();
    } catch (Exception thrown) {
      Exception e = context.errors().settle(thrown);
      if (e instanceof RowFailure failure && (failure.isOfRowAlone() || !ports.cutShort)) {
        stopAt(new Blame(context.label, failure));
        ports.errorsAreOutUpTo(failure.position());
      } else if (!ports.cutShort && !isUnwanted()) {
        throw e;
      }
      ports.cutShort = true;
    }
    dealt.values().forEach(queues -> queues.get(ports.copy).abandon());
    ports.endResults();
    leave();
  }

  /**
   * Another copy may still hold an earlier row that fails. So dealing stops, the copies work
   * through what they have, and the last one out reports the earliest failure.
   */
  private void stopAt(Blame blame) {
    synchronized (this) {
      Blame before = earliest;
      if (before == null || blame.failure().position() < before.failure().position()) {
        earliest = blame;
      }
    }
    closeInlets();
  }

  private void leave() {
    Blame blame = left.decrementAndGet() == 0 ? earliest : null;
    if (blame != null) {
      failInOrder(blame.copy(), blame.failure());
    }
  }

  /** The task of a transform that takes any rows, when {@code partition-by} deals them by key. */
  private void processEachBatch(Context context) throws Exception {

    Input input = transform.primaryInput();
    try (Pace pace = new Pace(perCopy.get((CopyContext) context).open(context))) {
      context.caughtUp(input);
      for (Batch batch = context.next(input); batch != null; batch = context.next(input)) {
        pace.readInPieces(batch);
        context.caughtUp(input);
      }
    }
  }

  private final class SharePorts extends InletPorts {
    private final int copy;

    private final Set<Input> caughtUp = new HashSet<>();

    /**
     * Whether its rows ended at a failure, so that what it makes of them now is not to be trusted.
     */
    private boolean cutShort;

    SharePorts(int copy) {
      super(DealtStage.this);
      this.copy = copy;
    }

    @Override
    public @Nullable Batch next(Input input) {
      List<BatchQueue> queues = dealt.get(input);
      if (queues == null) {
        return super.next(input);
      }
      BatchQueue queue = queues.get(copy);
      Batch batch;
      while ((batch = queue.poll()) == null) {
        long horizon = queue.horizon();
        boolean cut = queue.isCutAt(horizon);
        if (cut && caughtUp.contains(input)) {
          advance(horizon);
        }
        if (cut || horizon == Long.MAX_VALUE) {
          cutShort |= cut;
          checkWanted();
          return null;
        }
        // While it owes nothing, rows that went to other copies count as its own progress too.
        if (caughtUp.contains(input)) {
          advance(horizon);
        }
        queue.awaitBeyond(caughtUp.contains(input) ? horizon : Long.MAX_VALUE);
      }
      caughtUp.remove(input);

      return batch;
    }

    @Override
    public void close(Input input) {
      List<BatchQueue> queues = dealt.get(input);
      if (queues == null) {
        super.close(input);
      } else {
        queues.get(copy).abandon();
      }
    }

    @Override
    public void caughtUp(Input input, long position) {
      caughtUp.add(input);

      advance(position);
    }

    @Override
    public void emit(int output, Batch batch) {
      if (!cutShort) {
        results.get(output).get(copy).put(batch);
      }
    }

    private void advance(long position) {
      if (!cutShort) {
        forEachResult(result -> result.advance(position));
      }
    }

    void errorsAreOutUpTo(long position) {
      List<BatchQueue> errors = results.get(results.size() - 1);
      if (!cutShort && !errors.isEmpty()) {
        errors.get(copy).advance(position);
      }
    }

    /** A recombiner would take a share that is cut for one that is whole, so it is left open. */
    void endResults() {
      if (!cutShort) {
        forEachResult(BatchQueue::end);
      } else {
        results.stream()
            .skip(transform.givesShares() ? 1 : 0)
            .filter(queues -> !queues.isEmpty())
            .forEach(queues -> queues.get(copy).cut());
      }
    }

    private void forEachResult(Consumer<BatchQueue> action) {
      for (List<BatchQueue> queues : results) {
        if (!queues.isEmpty()) {
          action.accept(queues.get(copy));
        }
      }
    }
  }
}
