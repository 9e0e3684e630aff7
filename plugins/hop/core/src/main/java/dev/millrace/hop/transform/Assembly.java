package dev.millrace.hop.transform;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.Refusal;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Builds each transform's steps, and joins them as Hop's hops and {@link Copies} would. */
final class Assembly {
  private final HopPipeline pipeline;
  private final Site site;
  private final List<Step> steps = new ArrayList<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private final Copies copies;
  private final Map<String, List<Rows>> ends = new HashMap<>();

  /**
   * For each hop, the rows for each copy of its reader; only the first where they need no lanes.
   */
  private final Map<HopPipeline.Hop, Map<Integer, List<Rows>>> lanes = new HashMap<>();

  Assembly(HopPipeline pipeline, Site site) {
    this.pipeline = pipeline;
    this.site = site;
    copies = new Copies(pipeline, counts);
  }

  List<Step> steps() {
    List<HopTransform> ordered = pipeline.inOrder();
    ordered.forEach(
        transform ->
            attempt(
                transform, () -> counts.put(transform.name, transform.count(site.variables()))));
    ordered.forEach(transform -> attempt(transform, () -> add(transform)));
    site.staleness()
        .ifPresent(
            condition -> {
              Flow guard = new Flow(pipeline, ordered.get(0), site, Map.of(), name -> List.of());
              Rows once = guard.source("generate", with("rows", 1));
              Rows check =
                  once.then("abort", with("where", condition, "message", site.staleMessage()));
              once.port().step().name = "Once";
              check.port().step().name = "Check the parameters";
              steps.addAll(guard.steps);
            });
    return steps;
  }

  private static void attempt(HopTransform transform, Runnable work) {
    try {
      work.run();
    } catch (Refusal refusal) {
      throw new Untranslatable(transform.line, transform.name + ": " + refusal.getMessage());
    }
  }

  private void add(HopTransform transform) {
    int count = copies.of(transform.name);
    boolean expanded = copies.isExpanded(transform);
    if (expanded && pipeline.hopsTo(transform.name).isEmpty()) {
      site.notices()
          .add(
              "As in Hop, each of the %s copies of %s gives all its rows."
                  .formatted(count, transform.name));
    }
    pipeline.hopsTo(transform.name).stream()
        .filter(copies::multiplies)
        .forEach(
            hop ->
                site.notices()
                    .add(
                        "As in Hop, each of the %s copies of %s gets every row of %s."
                            .formatted(count, transform.name, hop.from())));
    List<Flow> flows = new ArrayList<>();
    for (int copy = 0; copy < (expanded ? count : 1); copy++) {
      build(transform, expanded ? OptionalInt.of(copy) : OptionalInt.empty()).ifPresent(flows::add);
    }
    flows.forEach(flow -> steps.addAll(flow.steps));
  }

  private Optional<Flow> build(HopTransform transform, OptionalInt copy) {
    Map<String, List<Rows>> inputs = new LinkedHashMap<>();
    for (HopPipeline.Hop hop : pipeline.hopsTo(transform.name)) {
      Map<Integer, List<Rows>> each = lanes.getOrDefault(hop, Map.of());
      boolean own = copy.isPresent() && !transform.traits.apart.contains(hop.from());
      inputs.put(
          hop.from(),
          own
              ? each.getOrDefault(copy.getAsInt(), List.of())
              : each.values().stream().flatMap(List::stream).toList());
    }
    Flow flow =
        new Flow(
            pipeline,
            transform,
            site.with(variablesOf(transform, copy)),
            inputs,
            name -> ends.getOrDefault(name, List.of()));
    try {
      transform.build(flow);
    } catch (Flow.NoRows off) {
      site.notices().add("No rows reach " + transform.name + ", so it does nothing.");
      return Optional.empty();
    }
    Step last =
        name(
            flow,
            transform.name + (copy.isPresent() ? " (copy " + (copy.getAsInt() + 1) + ")" : ""));
    ends.computeIfAbsent(transform.name, absent -> new ArrayList<>())
        .add(new Rows(flow, new Step.Port(last, ""), Map.of()));
    connect(transform, flow, copy);
    return Optional.of(flow);
  }

  private Variables variablesOf(HopTransform transform, OptionalInt copy) {
    int count = copies.of(transform.name);
    Supplier<String> number =
        () -> {
          if (count > 1 && copy.isEmpty()) {
            throw new Unsupported("the number of a copy, where copies share their rows,");
          }
          return String.valueOf(copy.orElse(0));
        };
    return site.variables()
        .with("Internal.Transform.Name", () -> transform.name)
        .with("Internal.Transform.CopyNr", number)
        .with("Internal.Transform.Partition.Number", number)
        .with(
            "Internal.Transform.Partition.ID",
            () -> {
              throw new Unsupported("the name of a partition");
            });
  }

  /** Gives the transform's own name to the step that has its result, and returns that step. */
  private static Step name(Flow flow, String name) {
    Rows main = flow.main;
    if (main != null
        && !(main.port().output().isEmpty() && flow.steps.contains(main.port().step()))) {
      main = main.in(flow).then("dummy", Map.of());
      flow.main = main;
    } else if (flow.steps.isEmpty()) {
      flow.source("generate", with("rows", 0));
    }
    Step step = main != null ? main.port().step() : flow.steps.get(flow.steps.size() - 1);
    step.name = name;
    step.optional = false;
    if (!step.owner.description.isEmpty()) {
      step.keys.put("description", step.owner.description);
    }
    return step;
  }

  private void connect(HopTransform transform, Flow flow, OptionalInt copy) {
    ErrorHop errors = transform.errorHop;
    if (errors != null) {
      errors.rows(flow).ifPresent(rows -> flow.give(errors.target(), rows));
    }
    List<HopPipeline.Hop> shared = new ArrayList<>();
    for (HopPipeline.Hop hop :
        pipeline.hops.stream().filter(each -> each.from().equals(transform.name)).toList()) {
      List<Rows> own = flow.targets.get(hop.to());
      if (own != null) {
        send(flow, own, List.of(hop), copy);
      } else if (errors == null || !errors.target().equals(hop.to())) {
        shared.add(hop);
      }
    }
    if (flow.main != null && !shared.isEmpty()) {
      send(flow, List.of(flow.main), shared, copy);
    }
  }

  private void send(Flow flow, List<Rows> rows, List<HopPipeline.Hop> hops, OptionalInt copy) {
    Rows outlet = flow.junction("output", rows);
    List<Copies.Lane> ways =
        hops.stream().flatMap(hop -> copies.lanesOf(hop, copy).stream()).toList();
    boolean inTurns = copies.takeTurns(hops);
    boolean uneven = inTurns && ways.size() > 1 && ways.stream().anyMatch(way -> way.turns() > 1);
    outlet.port().step().distributes = inTurns && !uneven;
    List<Rows> shares =
        uneven ? Turns.deal(outlet, ways) : Collections.nCopies(ways.size(), outlet);
    for (int i = 0; i < ways.size(); i++) {
      Copies.Lane way = ways.get(i);
      lanes
          .computeIfAbsent(way.hop(), absent -> new TreeMap<>())
          .computeIfAbsent(way.copy(), absent -> new ArrayList<>())
          .add(flow.junction(way.name(), List.of(shares.get(i))));
    }
  }
}
