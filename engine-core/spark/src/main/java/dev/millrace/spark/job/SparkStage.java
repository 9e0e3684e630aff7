package dev.millrace.spark.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.engine.plan.Demand;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.spark.rows.RowStream;
import dev.millrace.spark.task.Segment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** A segment while it can still take more transforms, with the rows for each of its tasks. */
final class SparkStage {
  /**
   * An input's rows for each task, or else all of them in a broadcast.
   *
   * @param whole whether every task gets them all
   */
  record Feed(List<RowStream> byTask, @Nullable Broadcast<byte[][]> packets, boolean whole) {
    static Feed of(List<RowStream> byTask) {
      return new Feed(byTask, null, false);
    }
  }

  final List<PlannedTransform> transforms = new ArrayList<>();

  private final ResolvedPlan plan;
  private final Segment.Cut cut;
  private final boolean small;
  private final List<List<RowStream>> inputs = new ArrayList<>();
  private final List<Segment.Entry> entries = new ArrayList<>();
  private final List<List<Segment.Port>> sourcesOfMembers = new ArrayList<>();
  private final Map<PlannedOutput, Segment.Port> ports = new LinkedHashMap<>();
  private final Map<PlannedOutput, Integer> readersInside = new HashMap<>();
  private final Map<PlannedInput, Feed> feeds = new HashMap<>();

  /**
   * Starts one.
   *
   * @param splits for each task
   * @param small whether all that it starts from is known to be little enough for one task
   */
  SparkStage(ResolvedPlan plan, Segment.Cut cut, List<RowStream> splits, boolean small) {
    this.plan = plan;
    this.cut = cut;
    this.small = small;
    splits.forEach(each -> inputs.add(new ArrayList<>(List.of(each))));
  }

  SparkStage(ResolvedPlan plan, Segment.Cut cut, int tasks, boolean small) {
    this(plan, cut, Collections.nCopies(tasks, RowStream.NONE), small);
  }

  int tasks() {
    return inputs.size();
  }

  boolean isSmall() {
    return small;
  }

  List<List<RowStream>> inputs() {
    return inputs;
  }

  /** Adds a transform. An input that has no feed reads a transform that is here already. */
  void add(PlannedTransform transform, Map<PlannedInput, Feed> given) {
    feeds.putAll(given);
    List<Segment.Port> sources = new ArrayList<>();
    for (PlannedInput input : transform.inputs()) {
      Feed feed = feeds.get(input);
      if (feed == null) {
        PlannedOutput from = input.hops().get(0).from();
        readersInside.merge(from, 1, Integer::sum);
        sources.add(requireNonNull(ports.get(from)));
      } else {
        sources.add(Segment.Port.ofEntry(entries.size()));
        entries.add(Blueprints.entry(input, feed.packets()));
        for (int task = 0; task < tasks(); task++) {
          inputs.get(task).add(feed.byTask().get(task));
        }
      }
    }
    for (int output = 0; output < transform.outputs().size(); output++) {
      ports.put(transform.outputs().get(output), new Segment.Port(transforms.size(), output));
    }
    transforms.add(transform);
    sourcesOfMembers.add(sources);
  }

  boolean isInside(PlannedInput input) {
    return !feeds.containsKey(input);
  }

  boolean isCopiedToAll(PlannedInput input) {
    Feed feed = feeds.get(input);
    return feed != null && feed.whole();
  }

  /** Those among whom rows are dealt count as one. */
  int readersOfEachRowOutside(PlannedOutput output) {
    return readersOutside(output) - Math.max(0, plan.dealtHopsOf(output).size() - 1);
  }

  private int readersOutside(PlannedOutput output) {
    return plan.readersOf(output).size() - readersInside.getOrDefault(output, 0);
  }

  /** Returns the outputs that other stages read. While splits are found, no rows leave by them. */
  List<PlannedOutput> exits() {
    return ports.keySet().stream()
        .filter(
            output ->
                readersOutside(output) > 0
                    && (cut != Segment.Cut.FIND_SPLITS || output.equals(transforms.get(0).main())))
        .toList();
  }

  Segment segment(boolean keepsPositions) {
    List<Segment.Port> exits =
        exits().stream().map(output -> requireNonNull(ports.get(output))).toList();
    List<Segment.Member> members = new ArrayList<>();
    for (PlannedTransform transform : transforms) {
      members.add(
          new Segment.Member(
              Blueprints.of(transform),
              sourcesOfMembers.get(members.size()),
              transform.outputs().stream().map(this::needOf).toList()));
    }
    return new Segment(cut, tasks(), entries, members, exits, keepsPositions);
  }

  /** A task finds the conditions of its own members by itself. */
  private Segment.Need needOf(PlannedOutput output) {
    Demand demand = plan.demandOn(output);
    return new Segment.Need(
        Set.copyOf(demand.unused()),
        demand.conditions().stream()
            .filter(
                pushed ->
                    transforms.stream()
                        .noneMatch(member -> member.name().equals(pushed.owner().name())))
            .flatMap(pushed -> Blueprints.filter(pushed).stream())
            .toList());
  }

  @Override
  public String toString() {
    return transforms.stream().map(PlannedTransform::name).collect(joining(", "));
  }
}
