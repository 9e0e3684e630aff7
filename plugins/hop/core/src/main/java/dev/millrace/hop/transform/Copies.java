package dev.millrace.hop.transform;

import static java.util.Objects.requireNonNull;

import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.transform.HopPipeline.Hop;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Which rows Hop's copies and partitions would get.
 *
 * <p>In Hop each copy is a reader of its own. That shows in the turns of distributed rows, and in
 * rows that are copied. Copies become separate transforms only where each gives or gets every row.
 */
final class Copies {
  /**
   * A way along a hop.
   *
   * @param copy the reader's copy that it leads to
   * @param turns how many rows it gets in each round, if they are distributed
   */
  record Lane(Hop hop, int copy, int turns, String name) {}

  private final HopPipeline pipeline;
  private final Map<String, Integer> counts;

  Copies(HopPipeline pipeline, Map<String, Integer> counts) {
    this.pipeline = pipeline;
    this.counts = counts;
  }

  int of(String transform) {
    return requireNonNull(counts.get(transform));
  }

  /** Returns whether each of its copies becomes a transform of its own. */
  boolean isExpanded(HopTransform transform) {
    List<Hop> hops = pipeline.hopsTo(transform.name);
    return of(transform.name) > 1
        && !transform.traits.single
        && (hops.isEmpty() || hops.stream().anyMatch(this::multiplies));
  }

  /** Returns whether each copy of the reader gets every row. */
  boolean multiplies(Hop hop) {
    return reachesEachCopy(hop) && (!source(hop).distributes || reader(hop).isMirrored());
  }

  /** Returns whether hops that share some rows take turns. Partitioned readers each get all. */
  boolean takeTurns(List<Hop> hops) {
    if (!source(hops.get(0)).distributes || hops.stream().allMatch(this::repartitions)) {
      return false;
    } else if (hops.stream().anyMatch(this::repartitions)) {
      throw new Unsupported("distributing rows both to partitioned transforms and to others");
    }
    return true;
  }

  /** Returns the lanes of a hop, from its source or from one copy of that. */
  List<Lane> lanesOf(Hop hop, OptionalInt copy) {
    boolean expanded = isExpanded(reader(hop)) && !isReadApart(hop);
    if (expanded && !reachesEachCopy(hop) && copy.isEmpty()) {
      throw new Unsupported(
          "a hop from its copies to those of " + hop.to() + ", which get other rows too,");
    }
    int readers = reachesEachCopy(hop) ? of(hop.to()) : 1;
    String name = "to " + hop.to();
    return readers > 1 && (expanded || multiplies(hop))
        ? IntStream.range(0, readers)
            .mapToObj(each -> new Lane(hop, each, 1, name + " " + (each + 1)))
            .toList()
        : List.of(new Lane(hop, copy.orElse(0), readers, name));
  }

  /**
   * Hop joins equal numbers of copies one to one, a partitioned reader picks its rows by key, and a
   * target that is named gets each row once.
   */
  private boolean reachesEachCopy(Hop hop) {
    return of(hop.to()) > 1
        && !isReadApart(hop)
        && !source(hop).names(hop.to())
        && (reader(hop).isPartitioned()
            ? reader(hop).isMirrored() && repartitions(hop)
            : of(hop.from()) != of(hop.to()));
  }

  private boolean repartitions(Hop hop) {
    return reader(hop).isPartitioned() && !source(hop).isPartitionedLike(reader(hop));
  }

  private boolean isReadApart(Hop hop) {
    return reader(hop).traits.apart.contains(hop.from());
  }

  private HopTransform source(Hop hop) {
    return pipeline.named(hop.from());
  }

  private HopTransform reader(Hop hop) {
    return pipeline.named(hop.to());
  }
}
