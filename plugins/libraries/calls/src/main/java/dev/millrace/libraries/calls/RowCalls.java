package dev.millrace.libraries.calls;

import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.CallFailure;
import dev.millrace.api.call.Callee;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the call for one row, or for one group of rows. */
public final class RowCalls {
  /** Makes the value of a parameter from a field of a row. */
  @FunctionalInterface
  public interface Filling {
    /** Throws {@link CallFailure} if the row has no such value. */
    Argument of(String parameter, int column, Batch batch, int row);
  }

  /** Runs the call for one row. */
  @FunctionalInterface
  public interface Runner {
    /** Takes the row's number, from 1. It lets a {@link CallFailure} pass. */
    void run(int number, Call call) throws IOException;
  }

  private final CallSettings settings;
  private final Filling filling;
  private final Map<String, Argument> shared;
  private final Callee callee;
  private final Path folder;
  private final Predicate<String> isSecret;
  private final List<Field> fields;

  /** For each parameter that a field fills, that field's index. */
  private final Map<String, Integer> columns = new LinkedHashMap<>();

  RowCalls(
      CallSettings settings,
      Map<String, Argument> shared,
      Callee callee,
      Surroundings surroundings,
      List<Field> fields,
      Map<String, String> matched,
      @Nullable Filling filling) {
    this.filling = filling != null ? filling : this::printed;
    this.settings = settings;
    this.shared = shared;
    this.callee = callee;
    folder = surroundings.folder();
    isSecret = surroundings::isSecret;
    this.fields = fields;
    matched.forEach((parameter, field) -> columns.put(parameter, Field.indexIn(fields, field)));
  }

  /** Returns the file that is called. */
  public Callee callee() {
    return callee;
  }

  /** Returns the name of the file that is called. */
  public String file() {
    return callee.name();
  }

  /** Returns the places of the fields that fill parameters. */
  public List<Integer> passedColumns() {
    return List.copyOf(columns.values());
  }

  /** See {@link Surroundings#check}. */
  public Handover check(Surroundings surroundings) {
    Map<String, Argument> arguments = new LinkedHashMap<>(shared);
    columns.keySet().forEach(name -> arguments.put(name, Argument.UNKNOWN));
    if (!columns.isEmpty()) {
      LineageNotes.of(surroundings)
          .hides(
              "fills the parameters " + String.join(", ", columns.keySet()) + " of " + file(),
              columns.values().stream().map(column -> fields.get(column).name()).toList());
    }
    if (matchesNothing() && callee.isWorkflow()) {
      throw new Refusal("no field has the name of a parameter of " + file() + "; " + advice());
    }
    try {
      return surroundings.check(call(arguments, RowSet.Reader::of));
    } catch (Refusal refusal) {
      // One that names no setting is about a parameter without a value, or rows without a taker.
      if (refusal.subject() != null) {
        throw refusal;
      }
      throw new Refusal(refusal.getMessage() + ", or " + advice());
    }
  }

  /** Every call would then be the same, unless the callee takes the rows themselves. */
  private boolean matchesNothing() {
    return settings.fields() == null && columns.isEmpty();
  }

  private static String advice() {
    return "say which fields fill its parameters, with fields: {PARAMETER: field}";
  }

  /**
   * Returns the call for one row.
   *
   * @throws CallFailure if a parameter would be null
   */
  public Call of(Batch batch, int row) {
    return call(arguments(batch, row), () -> RowSet.Reader.of(batch.copyRange(row, row + 1)));
  }

  /**
   * Returns the call for a group, whose key is that of a row.
   *
   * @throws CallFailure if a parameter would be null
   */
  public Call of(Batch batch, int row, RowSet group) {
    return call(arguments(batch, row), group::read);
  }

  private Map<String, Argument> arguments(Batch batch, int row) {
    Map<String, Argument> arguments = new LinkedHashMap<>(shared);
    columns.forEach(
        (parameter, column) -> arguments.put(parameter, filling.of(parameter, column, batch, row)));
    return arguments;
  }

  private Argument printed(String parameter, int column, Batch batch, int row) {
    Field field = fields.get(column);
    Object value = batch.column(column).get(row);
    // A default in its place would quietly run the file for something else.
    if (value == null) {
      throw new CallFailure(
          "\"%s\" is null, and the parameter %s needs a value; filter such rows out, or use coalesce"
              .formatted(field.name(), parameter),
          null);
    }
    String text = field.type().print(value);
    return new Argument(text, folder).from(Origin.ofData(text, field.hints().listed()));
  }

  /**
   * Runs the call for each of some rows, in turn.
   *
   * @param onFailure hears of a row that fails, by its name; the next one runs if that returns
   * @return the number of rows
   */
  public int forEach(RowSet rows, Runner runner, Consumer<Failure> onFailure) throws IOException {
    int number = 0;
    RowSet.Reader reader = rows.read();
    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
      for (int row = 0; row < batch.size(); row++) {
        try {
          runner.run(++number, of(batch, row));
        } catch (CallFailure e) {
          onFailure.accept(new Failure(nameOfRow(number, batch, row) + ": " + e.getMessage(), e));
        }
      }
    }
    return number;
  }

  private Call call(Map<String, Argument> arguments, Supplier<RowSet.Reader> rows) {
    return new Call(callee, arguments, RowSet.lent(() -> fields, rows, !matchesNothing()));
  }

  /** Returns what a message calls a row, such as {@code row 2 (day = 2024-03-10)}. */
  public String nameOfRow(long number, Batch batch, int row) {
    String values = values(List.of(), batch, row);
    return "row " + number + (values.isEmpty() ? "" : " (" + values + ")");
  }

  /** Returns what a message calls the group of a row. */
  public String nameOfGroup(List<String> key, Batch batch, int row) {
    return "the group (" + values(key, batch, row) + ")";
  }

  private String values(List<String> key, Batch batch, int row) {
    Map<Integer, Boolean> shown = new LinkedHashMap<>();
    key.forEach(field -> shown.put(Field.indexIn(fields, field), false));
    columns.forEach(
        (parameter, column) -> shown.merge(column, isSecret.test(parameter), Boolean::logicalOr));
    return Shown.values(fields, shown, batch, row);
  }
}
