package dev.millrace.engine.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A pipeline that is ready to run. */
public final class ResolvedPlan {
  private final List<PlannedTransform> transforms;
  private final List<Hop> idleHops;
  private final Map<PlannedOutput, Demand> demands;
  private final Map<PlannedOutput, List<Hop>> readers = new HashMap<>();
  private final Map<PlannedOutput, PlannedTransform> owners = new HashMap<>();

  /** Takes transforms that each stand after those that they read. */
  public ResolvedPlan(List<PlannedTransform> transforms) {
    this(transforms, List.of());
  }

  /**
   * Makes a plan that has lost some transforms.
   *
   * @param idleHops those that led to them, which still take their turns when rows are distributed
   */
  public ResolvedPlan(List<PlannedTransform> transforms, List<Hop> idleHops) {
    this(transforms, idleHops, Map.of());
  }

  /** Makes a plan in which less than everything is needed of some outputs. */
  public ResolvedPlan(
      List<PlannedTransform> transforms, List<Hop> idleHops, Map<PlannedOutput, Demand> demands) {
    this.demands = Map.copyOf(demands);
    this.transforms = List.copyOf(transforms);
    this.idleHops = List.copyOf(idleHops);
    List<Hop> hops = new ArrayList<>(idleHops);
    for (PlannedTransform transform : transforms) {
      transform.outputs().forEach(output -> owners.put(output, transform));
      hops.addAll(transform.hops());
    }
    hops.sort(Comparator.comparingInt(Hop::turn));
    hops.forEach(hop -> readers.computeIfAbsent(hop.from(), absent -> new ArrayList<>()).add(hop));
  }

  /** Returns the transforms, each after those that it reads. */
  public List<PlannedTransform> transforms() {
    return transforms;
  }

  public List<Hop> idleHops() {
    return idleHops;
  }

  public Map<PlannedOutput, Demand> demands() {
    return demands;
  }

  public Demand demandOn(PlannedOutput output) {
    return demands.getOrDefault(output, Demand.EVERYTHING);
  }

  /** Returns the hops that leave an output, in the order of their turns. */
  public List<Hop> readersOf(PlannedOutput output) {
    return Collections.unmodifiableList(readers.getOrDefault(output, List.of()));
  }

  /**
   * Returns the hops that each get only some of an output's rows, in the order of their turns. One
   * that delivers rejects is never among them, since those are a record of all that went wrong.
   */
  public List<Hop> dealtHopsOf(PlannedOutput output) {
    List<Hop> dealt = new ArrayList<>();
    for (Hop hop : readersOf(output)) {
      if (hop.rejects() == null) {
        dealt.add(hop);
      }
    }
    return dealt.size() < 2 || ownerOf(output).sendOf(output) == Send.COPY ? List.of() : dealt;
  }

  public boolean isRead(PlannedOutput output) {
    return readers.containsKey(output);
  }

  public PlannedTransform ownerOf(PlannedOutput output) {
    return requireNonNull(owners.get(output));
  }

  /** Returns the plan with a transform between the one output that it reads and its readers. */
  public ResolvedPlan inserting(PlannedTransform between) {
    PlannedOutput source = between.hops().get(0).from();
    UnaryOperator<Hop> moved = hop -> hop.from() == source ? hop.leaving(between.main()) : hop;
    List<PlannedTransform> all = new ArrayList<>();
    for (PlannedTransform transform : transforms) {
      all.add(transform.withHops(moved));
      if (transform.outputs().contains(source)) {
        all.add(between);
      }
    }
    return new ResolvedPlan(all, idleHops.stream().map(moved).toList());
  }
}
