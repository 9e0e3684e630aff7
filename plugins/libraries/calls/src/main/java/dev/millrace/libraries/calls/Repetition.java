package dev.millrace.libraries.calls;

import dev.millrace.api.Absence;
import dev.millrace.api.Surroundings;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.Callee;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.data.Field;
import dev.millrace.api.settings.Argument;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A file that is to run many times, while its rows may not be known yet. */
public final class Repetition {
  private final CallSettings settings;
  private final Callee callee;
  private final Surroundings surroundings;
  private final Map<String, Argument> shared;

  /** Reads the file. */
  public Repetition(CallSettings settings, Surroundings surroundings) {
    this.settings = settings;
    callee = surroundings.callee(settings.file());
    this.surroundings = surroundings;
    shared = Call.arguments(settings.parameters(), settings.inherit(), surroundings);
  }

  /** Returns the file. */
  public Callee callee() {
    return callee;
  }

  /** Returns the calls for single rows. */
  public RowCalls forRows(List<Field> fields) {
    return forGroups(fields, fields.stream().map(Field::name).toList());
  }

  /** Returns the calls for groups of rows, of which only the key can fill parameters. */
  public RowCalls forGroups(List<Field> fields, List<String> key) {
    return new RowCalls(
        settings,
        shared,
        callee,
        surroundings,
        fields,
        Matching.of(settings, callee, fields, key),
        null);
  }

  /**
   * Returns the calls for single rows, whose values become parameters by another tool's rules.
   *
   * @param matched the field of each parameter
   */
  public RowCalls forRows(
      List<Field> fields, Map<String, String> matched, RowCalls.Filling filling) {
    return new RowCalls(settings, shared, callee, surroundings, fields, matched, filling);
  }

  /** Returns a call to check, in which each parameter that a field may fill has some value. */
  public Call outline(Argument filled, RowSet rows) {
    Map<String, Argument> arguments = new LinkedHashMap<>(shared);
    Matching.open(settings, callee).forEach(name -> arguments.put(name, filled));
    return new Call(callee, arguments, rows);
  }

  /** Checks the file when not even the fields of the rows are known. */
  public Handover checkWithout(Absence unknownFields, Surroundings surroundings) {
    Supplier<List<Field>> fields =
        () -> {
          throw unknownFields;
        };
    return surroundings.check(
        outline(Argument.UNKNOWN, RowSet.lent(fields, RowSet.Reader::of, true)));
  }
}
