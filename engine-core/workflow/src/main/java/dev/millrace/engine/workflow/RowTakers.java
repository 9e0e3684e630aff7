package dev.millrace.engine.workflow;

import dev.millrace.api.incremental.PositionStore;
import dev.millrace.engine.definition.WorkflowDefinition;
import dev.millrace.engine.file.CallSite;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Which actions of a workflow may get the files that another lists, and where they put them. */
final class RowTakers {
  /**
   * What the check has seen of an action.
   *
   * @param takes the actions whose rows it asks for
   * @param isGiven whether it gets rows or parameters
   * @param writes whether it runs SQL, or a pipeline that writes
   * @param tables has at least one entry for each pipeline that it runs
   * @param branches those of its parallel branches
   */
  record Use(
      Set<String> takes,
      boolean givesRows,
      boolean isGiven,
      boolean writes,
      List<Supplier<List<PositionStore>>> tables,
      List<RowTakers> branches) {
    static final Use NONE = new Use(Set.of(), false, false, false, List.of(), List.of());

    boolean runsPipelines() {
      return !tables.isEmpty();
    }
  }

  /** In running order. */
  private final Map<String, Use> uses = new LinkedHashMap<>();

  private final boolean isBranch;

  private final WorkflowDefinition definition;
  private final Routes routes;

  RowTakers(WorkflowDefinition definition, Routes routes, boolean isBranch) {
    this.definition = definition;
    this.routes = routes;
    this.isBranch = isBranch;
  }

  void add(String action, Use use) {
    uses.putIfAbsent(action, use);
  }

  Use useOf(String action) {
    return uses.getOrDefault(action, Use.NONE);
  }

  /** Returns an action, and all those in its parallel branches. */
  List<String> withBranches(String action) {
    List<String> all = new ArrayList<>(List.of(action));
    for (RowTakers branch : useOf(action).branches()) {
      branch.uses.keySet().forEach(each -> all.addAll(branch.withBranches(each)));
    }
    return all;
  }

  /**
   * Returns the paths of the actions that are meant to get the rows of one, or of {@link
   * Handovers#CALLER}, whether or not a run comes to them.
   *
   * @param parent the action that runs the workflow
   */
  List<List<String>> of(String giver, ActionPath parent) {
    return takersOf(giver, giver.equals(Handovers.CALLER)).stream()
        .map(name -> parent.then(name).names())
        .toList();
  }

  private List<String> takersOf(String giver, boolean startsAsLatest) {
    Map<String, List<String>> takers = new LinkedHashMap<>();
    boolean isLatest = startsAsLatest;
    for (Map.Entry<String, Use> action : uses.entrySet()) {
      Use use = action.getValue();
      List<String> found = new ArrayList<>();
      for (RowTakers branch : use.branches()) {
        found.addAll(branch.takersOf(giver, isLatest));
      }
      if (use.branches().isEmpty()
          && !action.getKey().equals(giver)
          && (use.takes().contains(giver)
              || (isLatest && use.takes().contains(Handovers.LATEST)))) {
        found.add(action.getKey());
      }
      if (!found.isEmpty()) {
        takers.put(action.getKey(), found);
      }
      isLatest = action.getKey().equals(giver) || (isLatest && !use.givesRows());
    }
    if (!takers.isEmpty()) {
      // A handler of a taker's failure, or of the workflow's, has no part in a run that goes well.
      String first = routes.action(definition.first()).name();
      takers.keySet().retainAll(routes.aheadOf(first, action -> !takers.containsKey(action)));
    }
    return takers.values().stream().flatMap(List::stream).toList();
  }

  CallSite siteOf(ActionPath path) {
    String own = path.names().get(path.names().size() - 1);
    // The workflows around a nested one may have more to do with its files.
    boolean isOnlyTaker = path.names().size() == 1 && !isBranch;
    boolean isLater = false;
    boolean mayBeStaged = false;
    boolean passesOn = false;
    Set<String> givers = new HashSet<>();
    List<Supplier<List<PositionStore>>> tables = new ArrayList<>();
    for (Map.Entry<String, Use> action : uses.entrySet()) {
      Use use = action.getValue();
      boolean isOwn = action.getKey().equals(own);
      boolean takes = use.takes().stream().anyMatch(givers::contains);
      if (!isOwn) {
        isOnlyTaker &= use.takes().isEmpty() && (!isLater || use.tables().isEmpty());
        // An earlier action may empty its table, and a later one take the rows further.
        mayBeStaged |= !isLater && use.writes();
        isOnlyTaker &= !(mayBeStaged && isLater && use.writes());
      }
      if (takes) {
        passesOn = true;
        tables.addAll(use.tables());
      }
      if (use.givesRows() && (isOwn || takes)) {
        givers.addAll(List.of(action.getKey(), Handovers.LATEST));
      } else if (use.givesRows()) {
        givers.remove(Handovers.LATEST);
      }
      isLater |= isOwn;
    }
    String workflow = String.valueOf(definition.document().file().getFileName());
    return new CallSite(path.names(), workflow, isOnlyTaker, passesOn, false, tables);
  }
}
