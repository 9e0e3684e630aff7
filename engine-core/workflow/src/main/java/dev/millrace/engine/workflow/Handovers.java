package dev.millrace.engine.workflow;

import dev.millrace.api.Refusal;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.planner.CallBoundary;
import dev.millrace.engine.run.CleanUp;
import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.Parameters;
import dev.millrace.engine.yaml.Problems;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values and rows that the actions so far have handed on. */
final class Handovers implements AutoCloseable {
  /** What an action's settings call the rows that have come down its route. */
  static final String LATEST = "latest";

  /** In place of the action that gave the latest rows. No action's name is blank. */
  static final String CALLER = "";

  private final Parameters parameters;
  private final RowSet given;

  /** Each action's last rows. They outlast the start of its next turn, which may read them. */
  private final Map<String, RowSet> owned = new HashMap<>();

  private final Map<String, RowSet> rows = new HashMap<>();
  private Map<String, Argument> set = Map.of();
  private final Set<String> skipped = new HashSet<>();
  private Map<String, Argument> builtIns = Map.of();
  private boolean open;
  private String latest = CALLER;
  private Handover outward;

  /** In a parallel branch, those from before it. They stand still until all branches have ended. */
  private @Nullable Handovers outer;

  /** Starts from a workflow's parameters, which it leaves as they are. */
  Handovers(Parameters parameters, @Nullable RowSet given, Handover outward) {
    this.given = given == null ? RowSet.NONE : given;
    this.outward = outward;
    this.parameters = parameters.copy(new Problems());
  }

  /** Returns those of a branch that starts now. It sees these, and adds nothing to them. */
  Handovers fork(Handover branchOutward) {
    Handovers branch = new Handovers(parameters, given, branchOutward);
    branch.outer = this;
    branch.rows.putAll(rows);
    branch.skipped.addAll(skipped);
    branch.open = open;
    branch.latest = latest;
    return branch;
  }

  /** Takes over the values that a branch has set. */
  void join(Handovers branch) {
    set(branch.set);
    outward = outward.then(branch.outward);
    if (branch.open) {
      open();
    }
  }

  Optional<Argument> valueOf(String name) {
    return parameters.get(name);
  }

  /** Returns a binder for an action's settings, with the values as they are now. */
  Binder binder(Problems problems) {
    return new Binder(parameters.copy(problems), problems);
  }

  Map<String, Argument> valuesSet() {
    return set;
  }

  void set(Map<String, Argument> values) {
    if (!values.isEmpty()) {
      values.forEach(parameters::set);
      Map<String, Argument> all = new LinkedHashMap<>(set);
      all.putAll(values);
      set = all;
    }
  }

  void setBuiltIns(Map<String, Argument> values) {
    builtIns = values;
    values.forEach(parameters::setBuiltIn);
  }

  Map<String, Argument> builtIns() {
    return builtIns;
  }

  /** Notes that an action has not run, since the workflow starts after it. */
  void skip(String action, Handover outline) {
    skipped.add(action);
    if (outline.rows() != null) {
      latest = action;
    }
    for (String name : outline.values().keySet()) {
      parameters.withhold(
          name,
          "%s is set by \"%s\", which --from skips; give it with --set %1$s=..."
              .formatted(name, action));
    }
  }

  boolean isOpen() {
    return open;
  }

  /** In a check, notes that an action may have handed on anything. */
  void open() {
    open = true;
    parameters.open();
  }

  /** Takes over what an action hands on, in place of the rows that it handed on before. */
  void add(String action, Handover handover) {
    set(handover.values());
    outward = outward.then(handover.outward());
    if (handover.rows() == null) {
      rows.remove(action);
      return;
    }
    latest = action;
    rows.put(action, handover.rows());
    RowSet before = owned.put(action, handover.rows());
    if (before != null) {
      CleanUp.quietly(before);
    }
  }

  /** Returns an action's rows, which the caller cannot close, or throws a {@link Refusal}. */
  RowSet rows(String action) {
    RowSet found = rows.getOrDefault(action, open ? CallBoundary.UNKNOWN_ROWS : null);
    if (found != null) {
      return lent(found, found.isOptional());
    } else if (skipped.contains(action)) {
      throw new Refusal(action, notKept(action));
    }
    throw new Refusal(
        action,
        "\"%s\" has handed on no rows by then; it must run first, and its pipeline needs a rows-output"
            .formatted(action));
  }

  private static String notKept(String action) {
    return "--from skips \"" + action + "\", whose rows are not kept; start there";
  }

  /** Returns the action whose rows are the latest. */
  String latest() {
    return latest;
  }

  /** Goes back to the rows with which a route was taken. */
  void latestAre(String action) {
    latest = action;
  }

  /**
   * Returns the latest rows. Whoever asks for those takes what there is, and need not read them.
   */
  RowSet latestRows() {
    String giver = latest;
    RowSet found = giver.equals(CALLER) ? given : lastRowsOf(giver);
    if (open) {
      return CallBoundary.UNKNOWN_ROWS;
    } else if (found == null) {
      return CallBoundary.withFields(
          () -> {
            throw new Refusal(notKept(giver));
          });
    }
    return found.equals(RowSet.NONE) ? found : lent(found, true);
  }

  /** Returns the last rows of an action or of the {@link #CALLER}, if it has given any. */
  @Nullable RowSet lastRowsOf(String giver) {
    if (giver.equals(CALLER)) {
      return given.equals(RowSet.NONE) ? null : given;
    }
    return outer == null || owned.containsKey(giver) ? owned.get(giver) : outer.lastRowsOf(giver);
  }

  /** Returns the values that are for the workflow's caller. */
  Handover outward() {
    return outward;
  }

  /** Returns those values with the latest rows, which the caller then owns. */
  Handover handOver() {
    return outward.withRows(owned.remove(latest));
  }

  private static RowSet lent(RowSet owned, boolean optional) {
    return RowSet.lent(owned::fields, owned::read, optional);
  }

  @Override
  public void close() {
    owned.values().forEach(CleanUp::quietly);
  }
}
