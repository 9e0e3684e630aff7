package dev.millrace.spark.job;

import dev.millrace.engine.metrics.Bottleneck;
import dev.millrace.engine.metrics.CopyMetrics;
import dev.millrace.engine.metrics.RejectTotals;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.metrics.TransformMetrics;
import dev.millrace.engine.metrics.TransformMetrics.HopRows;
import dev.millrace.engine.metrics.TransformMetrics.State;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.spark.task.Receipt;
import dev.millrace.spark.task.Segment;
import dev.millrace.spark.task.TaskFailure;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Adds up the tasks' metrics, with each task as a copy, so that the counts are the local engine's.
 */
final class MetricsCollector {
  private static final class Tally {
    final List<CopyMetrics> tasks = new ArrayList<>();
    final Map<String, Long> counts = new TreeMap<>();
    double serialSeconds;

    void count(TransformMetrics more) {
      more.counts().forEach((what, count) -> counts.merge(what, count, Long::sum));
    }
  }

  final ClusterData data;

  private final List<PlannedTransform> plan;
  private final Map<String, Tally> tallies = new HashMap<>();
  private final IdentityHashMap<Hop, Long> hopRows = new IdentityHashMap<>();

  MetricsCollector(ResolvedPlan plan) {
    this.plan = plan.transforms();
    data = new ClusterData(this.plan);
  }

  private Tally of(PlannedTransform transform) {
    return tallies.computeIfAbsent(transform.name(), absent -> new Tally());
  }

  /** Notes the rows of a hop between stages. */
  void noteHop(Hop hop, long rows) {
    hopRows.put(hop, rows);
  }

  void addSerialStep(PlannedTransform source, List<Receipt> receipts) {
    Tally tally = of(source);
    for (Receipt receipt : receipts) {
      TransformMetrics metrics = receipt.metrics().get(0);
      tally.count(metrics);
      tally.serialSeconds = Math.max(tally.serialSeconds, metrics.busySeconds());
    }
  }

  /** Adds the driver's last steps, and returns the transform that has failed in them, if any. */
  String addPublishing(Report end) {
    data.addPublishing(end);
    String culprit = "";
    for (TransformMetrics step : end.transforms()) {
      Tally tally = tallies.getOrDefault(step.name(), new Tally());
      tally.count(step);
      tally.serialSeconds += step.busySeconds();
      culprit = step.state() == State.FAILED ? step.name() : culprit;
    }
    return culprit;
  }

  /** Adds a stage that has run, or throws if too many of its rows have failed. */
  void add(SparkStage stage, List<Receipt> receipts) {
    receipts.forEach(data::add);
    for (int member = 0; member < stage.transforms.size(); member++) {
      PlannedTransform transform = stage.transforms.get(member);
      Tally tally = of(transform);
      for (Receipt receipt : receipts) {
        TransformMetrics task = receipt.metrics().get(member);
        tally.count(task);
        long repeated = tally.tasks.isEmpty() ? 0 : readByEveryTask(transform, stage);
        tally.tasks.add(asCopy(task, repeated, writtenToOthers(transform, stage, receipt)));
        addHopsInside(transform, stage, task);
      }
      checkErrors(transform, tally);
    }
  }

  private long readByEveryTask(PlannedTransform transform, SparkStage stage) {
    return transform.inputs().stream()
        .filter(stage::isCopiedToAll)
        .flatMap(input -> input.hops().stream())
        .mapToLong(hop -> hopRows.getOrDefault(hop, 0L))
        .sum();
  }

  /** In a task, one exit stands for all the readers outside. */
  private static long writtenToOthers(
      PlannedTransform transform, SparkStage stage, Receipt receipt) {
    List<PlannedOutput> exits = stage.exits();
    return IntStream.range(0, exits.size())
        .filter(exit -> transform.outputs().contains(exits.get(exit)))
        .mapToLong(
            exit ->
                (stage.readersOfEachRowOutside(exits.get(exit)) - 1)
                    * receipt.yields().get(Segment.BYTES + 1 + exit).rows())
        .sum();
  }

  private void addHopsInside(PlannedTransform transform, SparkStage stage, TransformMetrics task) {
    for (int i = 0; i < transform.inputs().size(); i++) {
      PlannedInput input = transform.inputs().get(i);
      if (stage.isInside(input)) {
        hopRows.merge(input.hops().get(0), task.hops().get(i).rows(), Long::sum);
      }
    }
  }

  private static CopyMetrics asCopy(TransformMetrics task, long readTwice, long alsoWritten) {
    return new CopyMetrics(
        Math.max(0, task.read() - readTwice),
        task.written() + alsoWritten,
        task.errors(),
        task.busySeconds(),
        task.cpuSeconds(),
        task.copies().stream().mapToDouble(CopyMetrics::inputWaitSeconds).sum(),
        task.copies().stream().mapToDouble(CopyMetrics::outputWaitSeconds).sum());
  }

  private void checkErrors(PlannedTransform transform, Tally tally) {
    Long limit = transform.options().maxErrors();
    long errors = tally.tasks.stream().mapToLong(CopyMetrics::errors).sum();
    BigDecimal percent = transform.options().maxErrorPercent();
    long rows = Objects.requireNonNullElse(tally.counts.remove(RejectTotals.ROWS_JUDGED), 0L);
    String excess = null;
    if (limit != null && errors > limit) {
      excess = data.rejectsOf(transform.name()).tooMany(limit, null);
    } else if (percent != null && transform.options().exceedsErrorPercent(errors, rows)) {
      excess = data.rejectsOf(transform.name()).tooMany(percent, rows);
    }
    if (excess != null) {
      throw new TaskFailure(
          transform.name(), new RunFailure(transform.name() + " failed: " + excess));
    }
  }

  /**
   * Returns the run's report.
   *
   * @param culprit the transform that has failed, if one has
   */
  Report report(
      Report.Status status, double seconds, Optional<RunFailure> failure, String culprit) {
    List<TransformMetrics> transforms =
        plan.stream().map(transform -> metrics(transform, culprit)).toList();
    Optional<Bottleneck> bottleneck =
        transforms.stream()
            .filter(transform -> transform.loadSeconds() > 0)
            .max(Comparator.comparingDouble(TransformMetrics::loadSeconds))
            .map(MetricsCollector::asBottleneck);
    return data.addTo(new Report(status, seconds, transforms, bottleneck, failure));
  }

  private TransformMetrics metrics(PlannedTransform transform, String culprit) {
    Tally tally = of(transform);
    TransformMetrics metrics =
        new TransformMetrics(
            transform.name(),
            transform.type(),
            transform.name().equals(culprit)
                ? State.FAILED
                : tally.tasks.isEmpty() ? State.STOPPED : State.DONE,
            transform.inputs().isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(0),
            OptionalDouble.empty(),
            transform.allowsCopies(),
            OptionalInt.empty(),
            tally.serialSeconds,
            0,
            tally.counts,
            tally.tasks.isEmpty() ? List.of(new CopyMetrics(0, 0, 0, 0, 0, 0, 0)) : tally.tasks,
            transform.hops().stream()
                .map(hop -> new HopRows(hop.from().reference(), hopRows.getOrDefault(hop, 0L)))
                .toList());
    return transform.effects().changesDatabase()
        ? metrics.withWritten(data.changedBy(transform.name()))
        : metrics;
  }

  private static Bottleneck asBottleneck(TransformMetrics slowest) {
    int tasks = slowest.copies().size();
    return new Bottleneck(
        slowest.name(),
        slowest.cpuSeconds() >= Bottleneck.COMPUTING_SHARE * slowest.busySeconds(),
        OptionalInt.empty(),
        tasks == 1
            ? "It ran in one task, so more executors would not help."
            : "It ran in " + tasks + " tasks.");
  }
}
