package dev.millrace.engine.workflow;

import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.data.Field;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.plan.Boundary;
import dev.millrace.engine.run.CleanUp;
import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.Parameters;
import dev.millrace.engine.yaml.Problems;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The values and rows that the actions so far have handed on. */
final class Ledger implements AutoCloseable {
  private final Parameters parameters;
  private final Map<String, RowSet> rows = new HashMap<>();
  private Map<String, Argument> set = Map.of();
  private final Set<String> skipped = new HashSet<>();
  private boolean open;

  /** Starts from a workflow's parameters, which it leaves as they are. */
  Ledger(Parameters parameters) {
    this.parameters = parameters.copy(new Problems());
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

  /** Notes that an action has not run, since the workflow starts after it. */
  void skip(String action) {
    skipped.add(action);
  }

  boolean isSkipped(String action) {
    return skipped.contains(action);
  }

  void withhold(String name, String problem) {
    parameters.withhold(name, problem);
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
    RowSet before =
        handover.rows() == null ? rows.remove(action) : rows.put(action, handover.rows());
    if (before != null) {
      CleanUp.quietly(before);
    }
  }

  /** Returns an action's rows, which the caller cannot close. */
  Optional<RowSet> rows(String action) {
    RowSet owned = rows.getOrDefault(action, open ? Boundary.UNKNOWN_ROWS : null);
    return Optional.ofNullable(owned).map(Lent::new);
  }

  private record Lent(RowSet owned) implements RowSet {
    @Override
    public List<Field> fields() {
      return owned.fields();
    }

    @Override
    public Reader read() {
      return owned.read();
    }

    @Override
    public boolean isOptional() {
      return owned.isOptional();
    }
  }

  @Override
  public void close() {
    rows.values().forEach(CleanUp::quietly);
  }
}
