package dev.millrace.hop.transform;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.foreign.Translation;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes steps as the keys of a pipeline file. */
final class NativePipeline {
  private NativePipeline() {}

  static Translation of(List<Step> all, String description, Site site) {
    Pruning pruning = new Pruning(all);
    List<Step> steps = pruning.pruned();
    name(steps);
    Map<String, Object> transforms = new LinkedHashMap<>();
    Map<String, Object> layout = new LinkedHashMap<>();
    Map<String, Integer> lines = new HashMap<>();
    Map<HopTransform, Integer> stacked = new HashMap<>();
    for (Step step : steps) {
      transforms.put(step.name, keysOf(step, pruning));
      lines.put(step.name, step.owner.line);
      layout.put(step.name, step.owner.place);
      stacked.merge(step.owner, 1, Integer::sum);
    }
    // Where a transform has become several, Hop's places leave no room for them.
    boolean placed = site.terms().isKept() && stacked.size() == steps.size();
    return site.translation(
        Settings.with(
            "description",
            description.isEmpty() ? null : description,
            "transforms",
            transforms,
            "layout",
            placed ? layout : null),
        lines);
  }

  /** A transform's own name goes first, so that no helper can take it. */
  private static void name(List<Step> steps) {
    Set<String> taken = new HashSet<>();
    for (Step step :
        steps.stream()
            .sorted(Comparator.comparing(each -> !each.name.equals(each.owner.name)))
            .toList()) {
      String wanted = step.name.isBlank() ? "unnamed" : step.name;
      step.name = wanted;
      for (int number = 2; !taken.add(step.name); number++) {
        step.name = wanted + " " + number;
      }
    }
  }

  private static Map<String, Object> keysOf(Step step, Pruning pruning) {
    Map<String, Object> from = new LinkedHashMap<>();
    step.from.forEach(
        (input, ports) -> {
          List<String> names =
              ports.stream()
                  .map(
                      port ->
                          port.step().name + (port.output().isEmpty() ? "" : "." + port.output()))
                  .toList();
          from.put(input, names.size() == 1 ? names.get(0) : names);
        });
    Map<String, Object> keys =
        Settings.with(
            "type",
            step.type,
            "from",
            Live.written(
                from.isEmpty()
                    ? null
                    : from.keySet().equals(Set.of(Step.MAIN)) ? from.get(Step.MAIN) : from),
            "send",
            !pruning.isShared(step) ? null : step.distributes ? "distribute" : "copy");
    step.keys.forEach((key, value) -> keys.put(key, requireNonNull(Live.written(value))));
    keys.putAll(Settings.with("with", step.with.isEmpty() ? null : step.writtenSettings()));
    return keys;
  }
}
