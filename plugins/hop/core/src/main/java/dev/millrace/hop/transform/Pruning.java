package dev.millrace.hop.transform;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Takes out the steps that only stand for hops, wherever the same rows still go the same ways. */
final class Pruning {
  private final List<Step> steps;
  private final Map<Step, Integer> order = new HashMap<>();

  /** For each output, its readers; one is there once for each of its hops. */
  private final Map<Step.Port, List<Step>> readers = new HashMap<>();

  private final Set<Step> gone = new HashSet<>();

  Pruning(List<Step> steps) {
    this.steps = steps;
    for (Step step : steps) {
      order.put(step, order.size());
      step.from.values().forEach(ports -> ports.forEach(port -> readersOf(port).add(step)));
    }
  }

  List<Step> readersOf(Step.Port port) {
    return readers.computeIfAbsent(port, absent -> new ArrayList<>());
  }

  /** Returns whether any of a step's outputs has several readers. */
  boolean isShared(Step step) {
    return sharedOutputs(step).findAny().isPresent();
  }

  private Stream<Step.Port> sharedOutputs(Step step) {
    return readers.entrySet().stream()
        .filter(entry -> entry.getKey().step().equals(step) && entry.getValue().size() > 1)
        .map(Map.Entry::getKey);
  }

  /**
   * Returns the steps that stay, in order. Later ones go first, so that each sees its real readers.
   */
  List<Step> pruned() {
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      List<Step> own = List.copyOf(readersOf(new Step.Port(step, "")));
      if (step.optional && !gone.contains(step)) {
        if (step.distributes && own.size() > 1) {
          pruneLanes(own);
        }
        prune(step);
      }
    }
    return steps.stream().filter(step -> !gone.contains(step)).toList();
  }

  /**
   * Readers take turns in the file's order, so lanes go only if their readers stand in the same.
   */
  private void pruneLanes(List<Step> lanes) {
    int before = -1;
    for (Step lane : lanes) {
      List<Step> next = readersOf(new Step.Port(lane, ""));
      if (!lane.optional
          || next.size() != 1
          || requireNonNull(order.get(next.get(0))) <= before
          || !fits(lane, next.get(0))) {
        return;
      }
      before = requireNonNull(order.get(next.get(0)));
    }
    lanes.forEach(this::remove);
  }

  private void prune(Step step) {
    List<Step> own = readersOf(new Step.Port(step, ""));
    List<Step.Port> sources = sourcesOf(step);
    if (own.isEmpty()
        || !own.stream().allMatch(reader -> fits(step, reader))
        || sources.stream()
            .anyMatch(port -> port.step().distributes && readersOf(port).size() > 1)) {
      return;
    }
    if (own.size() > 1) {
      Step.Port source = sources.get(0);
      boolean agrees = source.step().distributes == step.distributes;
      if (sources.size() > 1 || (!agrees && isShared(source.step())) || source.step().optional) {
        return;
      }
      source.step().distributes = step.distributes;
    }
    remove(step);
  }

  private static List<Step.Port> sourcesOf(Step step) {
    return requireNonNull(step.from.get(Step.MAIN));
  }

  /** A list cannot name an output twice, and to some types a list means more than one input. */
  private static boolean fits(Step step, Step reader) {
    List<Step.Port> sources = sourcesOf(step);
    return (sources.size() == 1 || reader.junction || !reader.listsHops)
        && reader.from.values().stream().allMatch(ports -> Collections.disjoint(ports, sources));
  }

  private void remove(Step step) {
    Step.Port output = new Step.Port(step, "");
    List<Step.Port> sources = sourcesOf(step);
    List<Step> own = readers.remove(output);
    for (Step reader : requireNonNull(own)) {
      reader.from.replaceAll(
          (input, ports) ->
              ports.stream()
                  .flatMap(port -> port.equals(output) ? sources.stream() : Stream.of(port))
                  .toList());
    }
    for (Step.Port source : sources) {
      List<Step> others = readersOf(source);
      others.addAll(others.indexOf(step), own);
      others.remove(step);
    }
    gone.add(step);
  }
}
