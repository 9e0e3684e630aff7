package dev.millrace.engine.position;

import dev.millrace.api.incremental.PositionStore;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.Send;
import dev.millrace.engine.position.PositionHeader.Line;
import dev.millrace.engine.yaml.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The routes by which a source's rows reach each output. A route is the set of conditions that a
 * row meets on it, as hashes. So one that has all of another's brings no further row.
 */
final class OutputRoutes {
  /** Branches that part and meet again multiply them. Beyond this, any edit among them counts. */
  private static final int MOST_ROUTES = 32;

  /** Starts the one condition that lists the turns by which rows are dealt on the way. */
  private static final String TURNS = "@";

  /** Starts the condition that a row has failed in some transform, which drops no others. */
  private static final String FAILED = "!";

  private final PositionWiring wiring;
  private final DecidingSettings found;
  private final Map<String, PlannedTransform> transforms = new HashMap<>();

  /** By transform, the routes that lead to it. */
  private final Map<String, Set<Set<String>>> reaching = new HashMap<>();

  OutputRoutes(PositionWiring wiring, DecidingSettings found) {
    this.wiring = wiring;
    this.found = found;
    wiring.plan().transforms().forEach(each -> transforms.put(each.name(), each));
  }

  /** Returns the outputs to which a route leads that may bring rows which none did before. */
  static List<String> widened(PositionHeader then, PositionHeader now) {
    Map<String, List<Set<String>>> before = routesIn(then);
    // A row that had failed where nothing read the errors would have failed its run.
    Set<String> mayHaveFailed = new HashSet<>();
    then.all(Line.FAILING).forEach(line -> mayHaveFailed.add(failedIn(GivenValues.nameIn(line))));
    List<String> outputs = new ArrayList<>();
    routesIn(now)
        .forEach(
            (output, routes) -> {
              List<Set<String>> known = before.get(output);
              if (known != null
                  && !routes.stream()
                      .filter(each -> mayHaveFailed.containsAll(failuresOn(each)))
                      .allMatch(each -> known.stream().anyMatch(old -> covers(old, each)))) {
                outputs.add(output);
              }
            });
    return outputs;
  }

  private static boolean covers(Set<String> known, Set<String> route) {
    return route.containsAll(known) && known.containsAll(failuresOn(route));
  }

  private static List<String> failuresOn(Set<String> route) {
    return route.stream().filter(each -> each.startsWith(FAILED)).toList();
  }

  private static String failedIn(String transform) {
    return FAILED + PositionIdentity.hash(List.of(transform));
  }

  private static Map<String, List<Set<String>>> routesIn(PositionHeader header) {
    Map<String, List<Set<String>>> routes = new TreeMap<>();
    for (String line : header.all(Line.ROUTE)) {
      String conditions = line.substring(line.lastIndexOf('=') + 1);
      routes
          .computeIfAbsent(GivenValues.nameIn(line), absent -> new ArrayList<>())
          .add(
              new HashSet<>(conditions.isEmpty() ? List.of() : List.of(conditions.split(" ", -1))));
    }
    return routes;
  }

  void trace() {
    reaching.put(wiring.source(), Set.of(Set.of(TURNS)));
    wiring.downstream().forEach(each -> reaching.put(each.name(), routesTo(each)));
    for (PlannedTransform output : wiring.outputs()) {
      // An output is known again by its name, and by its table.
      List<String> names = new ArrayList<>(List.of(output.name()));
      for (PositionStore store : wiring.storesOf(output)) {
        names.add(store.table().isEmpty() ? output.name() : "the table " + store.table());
      }
      for (Set<String> route : reaching.getOrDefault(output.name(), Set.of())) {
        String conditions = String.join(" ", with(route, conditionsOfMode(output)));
        names.forEach(name -> found.routes.add(name + "=" + conditions));
      }
    }
  }

  private Set<Set<String>> routesTo(PlannedTransform reader) {
    Set<Set<String>> routes = new LinkedHashSet<>();
    for (Hop hop : reader.hops()) {
      PlannedTransform giver = transforms.get(hop.from().transform());
      if (giver == null || !reaching.containsKey(giver.name())) {
        continue;
      }
      Set<String> conditions = conditionsOf(giver, hop.from().name());
      String turn = turnOf(giver, hop);
      for (Set<String> route : reaching.getOrDefault(giver.name(), Set.of())) {
        Set<String> longer = new TreeSet<>(conditions);
        route.forEach(each -> longer.add(each.startsWith(TURNS) ? each + turn : each));
        routes.add(longer);
      }
    }
    if (routes.size() <= MOST_ROUTES) {
      return routes;
    }
    List<String> all = routes.stream().map(PositionIdentity::hash).sorted().toList();
    return Set.of(Set.of(TURNS + PositionIdentity.hash(all)));
  }

  /** Returns which share of an output's rows a hop gets, or empty text if it gets them all. */
  private String turnOf(PlannedTransform giver, Hop hop) {
    List<Hop> all =
        transforms.values().stream()
            .flatMap(each -> each.hops().stream())
            .filter(each -> each.from() == hop.from() && each.share() == Hop.WHOLE)
            .toList();
    return all.size() < 2 || giver.sendOf(hop.from()) == Send.COPY
        ? ""
        : all.stream().filter(each -> each.turn() <= hop.turn()).count() + "/" + all.size() + ";";
  }

  private static Set<String> with(Set<String> route, Set<String> more) {
    Set<String> longer = new TreeSet<>(route);
    longer.addAll(more);
    return longer;
  }

  /** Returns what a row has met if it leaves a transform by one of its outputs. */
  private Set<String> conditionsOf(PlannedTransform giver, String output) {
    Set<String> conditions = new TreeSet<>();
    List<String> pieces = found.pieces.getOrDefault(giver.name(), List.of());
    if (pieces.isEmpty()) {
      return output.equals(PlannedOutput.ERRORS) ? Set.of(failedIn(giver.name())) : Set.of();
    }
    pieces.forEach(piece -> conditions.add(PositionIdentity.hash(List.of(piece, output))));
    for (PlannedInput input : giver.inputs()) {
      if (input.hops().stream().noneMatch(hop -> reaching.containsKey(hop.from().transform()))) {
        Set<String> branches = new TreeSet<>();
        addBranches(input.hops(), new HashSet<>(), branches);
        conditions.add(PositionIdentity.hash(branches));
      }
    }
    return conditions;
  }

  /** Adds the named outputs by which rows come to a join's other input. */
  private void addBranches(List<Hop> hops, Set<String> seen, Set<String> branches) {
    for (Hop hop : hops) {
      PlannedTransform giver = transforms.get(hop.from().transform());
      if (!hop.from().name().equals(PlannedOutput.MAIN)) {
        branches.add(hop.from().name());
      }
      if (giver != null && !turnOf(giver, hop).isEmpty()) {
        branches.add(turnOf(giver, hop));
      }
      if (giver != null && seen.add(giver.name())) {
        addBranches(giver.hops(), seen, branches);
      }
    }
  }

  /** A table that is only updated, or deleted from, passes over the rows whose keys it lacks. */
  private Set<String> conditionsOfMode(PlannedTransform output) {
    List<String> mode = written(output, "mode");
    if (mode.isEmpty()
        || mode.contains("upsert")
        || wiring.storesOf(output).stream()
            .noneMatch(store -> store.loading() == PositionStore.Loading.MERGES)) {
      return Set.of();
    }
    Set<String> conditions = new TreeSet<>();
    conditions.add(PositionIdentity.hash(mode));
    written(output, "keys").forEach(key -> conditions.add(PositionIdentity.hash(List.of(key))));
    return conditions;
  }

  private List<String> written(PlannedTransform transform, String setting) {
    WrittenSettings settings = wiring.notes().settingsOf(transform.name()).orElse(null);
    if (settings == null || !(settings.with() instanceof Node.Mapping all)) {
      return List.of();
    }
    Node value = all.get(setting);
    return value == null
        ? List.of()
        : value.scalars().map(each -> settings.filled(each.text())).toList();
  }
}
