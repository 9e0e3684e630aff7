package dev.millrace.engine.workflow;

import dev.millrace.api.incremental.PositionStore;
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
   * @param tables has at least one entry for each pipeline that it runs
   */
  record Use(Set<String> takes, boolean givesRows, List<Supplier<List<PositionStore>>> tables) {}

  private final String workflow;

  /** In running order. */
  private final Map<String, Use> uses = new LinkedHashMap<>();

  private final boolean isBranch;

  RowTakers(String workflow, boolean isBranch) {
    this.workflow = workflow;
    this.isBranch = isBranch;
  }

  RowTakers ofBranch() {
    return new RowTakers(workflow, true);
  }

  void add(String action, Use use) {
    uses.putIfAbsent(action, use);
  }

  CallSite siteOf(ActionPath path) {
    String own = path.names().get(path.names().size() - 1);
    // The workflows around a nested one may have more to do with its files.
    boolean isOnlyTaker = path.names().size() == 1 && !isBranch;
    boolean isLater = false;
    boolean passesOn = false;
    Set<String> givers = new HashSet<>();
    List<Supplier<List<PositionStore>>> tables = new ArrayList<>();
    for (Map.Entry<String, Use> action : uses.entrySet()) {
      Use use = action.getValue();
      boolean isOwn = action.getKey().equals(own);
      boolean takes = use.takes().stream().anyMatch(givers::contains);
      if (!isOwn) {
        isOnlyTaker &= use.takes().isEmpty() && (!isLater || use.tables().isEmpty());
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
    return new CallSite(path.names(), workflow, isOnlyTaker, passesOn, tables);
  }
}
