package dev.millrace.hop.workflows.transforms;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.CallFailure;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Task;
import dev.millrace.api.settings.Argument;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.workflows.calls.Callees;
import dev.millrace.hop.workflows.calls.ResultFields;
import dev.millrace.libraries.calls.Repetition;
import dev.millrace.libraries.calls.RowCalls;
import dev.millrace.libraries.calls.RowGroups;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says where Hop's groups end, and makes rows of what comes of each group's run. */
final class ExecutorRuns implements Task {
  private final Executor.Settings settings;
  private final Input input;
  private final ResultFields fields;
  private final Output results;
  private final Output runs;
  private final Surroundings surroundings;
  private final List<Integer> key;

  /** Null if a field names the file. */
  private final @Nullable RowCalls fixedCalls;

  ExecutorRuns(Executor.Settings settings, Planning planning, Output results, Output runs) {
    this.settings = settings;
    this.results = results;
    this.runs = runs;
    surroundings = planning;
    input = planning.input();
    fields = new ResultFields(input.fields());
    key =
        Stream.of(settings.fileField(), settings.by())
            .filter(Objects::nonNull)
            .map(input::indexOf)
            .toList();
    settings.fields().values().forEach(input::indexOf);
    fixedCalls = settings.file() == null ? null : callsOf(settings.file(), Map.of());
  }

  private RowCalls callsOf(Location file, Map<String, Argument> hidden) {
    Map<String, Argument> parameters = new HashMap<>(hidden);
    parameters.putAll(settings.parameters());
    Repetition repetition = Callees.repetition(file, parameters, settings.fields(), surroundings);
    return fields.calls(repetition, settings.fields(), surroundings.folder());
  }

  private RowCalls callsNamedBy(Batch row) {
    try {
      Variables variables = Variables.of(Callees.variables(settings.variables(), surroundings));
      String name = fields.text(requireNonNull(settings.fileField()), row, 0);
      Path folder = surroundings.folder();
      Location file =
          new Location(variables.peekPath(Callees.local(name, variables)).toString(), folder);
      Map<String, Argument> hidden = new HashMap<>();
      if (settings.hide()) {
        Callees.withoutDefault(file.path())
            .forEach(parameter -> hidden.put(parameter, new Argument("", folder)));
      }
      return callsOf(file, hidden);
    } catch (Refusal refusal) {
      throw new Failure(String.valueOf(refusal.getMessage()), refusal);
    }
  }

  @Override
  public void run(Context context) throws Exception {
    try (RowGroups groups =
        new RowGroups(
            input.fields(),
            context,
            this::startsGroup,
            (first, last, group) -> runFor(group, first, last, context))) {
      for (Batch batch = context.next(input); batch != null; batch = context.next(input)) {
        context.emit(batch);
        for (int row = 0; row < batch.size(); row++) {
          groups.add(batch.copyRange(row, row + 1));
        }
      }
      groups.end();
    }
  }

  private boolean startsGroup(Batch batch, int row, Batch first, long size) {
    return size == settings.size()
        || !key.stream().allMatch(at -> isSame(first.column(at).get(0), batch.column(at).get(row)));
  }

  private static boolean isSame(@Nullable Object one, @Nullable Object other) {
    return (one instanceof BigDecimal a && other instanceof BigDecimal b)
        ? a.compareTo(b) == 0
        : Objects.deepEquals(one, other);
  }

  private void runFor(RowSet group, Batch first, Batch last, Context context) throws Exception {
    RowCalls calls = fixedCalls != null ? fixedCalls : callsNamedBy(first);
    Call call = calls.of(calls.callee().isWorkflow() ? first : last, 0, group);
    long started = System.nanoTime();
    String failure = null;
    try (Handover handover = context.calls().inOwnTransaction(call, ExecutorRuns::say)) {
      if (handover.rows() != null && context.isRead(results)) {
        emitResults(handover.rows(), calls.file(), context);
      }
    } catch (CallFailure e) {
      failure = String.valueOf(e.getMessage());
      // Hop would have run such a file, so going on could give another result.
      if (Unsupported.isIn(failure)) {
        throw e;
      }
      context.count("runs failed", 1);
      say(failure);
    }
    context.count("files run", 1);
    List<Column> columns = new ArrayList<>(settings.runsWithRow() ? first.columns() : List.of());
    columns.add(Column.of(Type.INTEGER, List.of((System.nanoTime() - started) / 1_000_000)));
    columns.add(Column.of(Type.TEXT, Collections.singletonList(failure)));
    context.emit(runs, Batch.of(1, columns));
  }

  private static void say(String line) {
    System.err.println(line);
  }

  /** Hop takes the fields by their places, whatever their names. */
  private void emitResults(RowSet rows, String file, Context context) throws IOException {
    List<Type> wanted = results.fields().stream().map(Field::type).toList();
    List<Field> given =
        rows.fields().stream()
            .filter(field -> !field.name().startsWith(ResultFields.EXTRA))
            .toList();
    RowSet.Reader reader = rows.read();
    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
      if (!given.stream().limit(wanted.size()).map(Field::type).toList().equals(wanted)) {
        throw new Failure(
            "the result rows should be %s, but %s hands on %s; make them agree"
                .formatted(results.fields(), file, given));
      }
      context.emit(results, batch.withColumns(batch.columns().subList(0, wanted.size())));
    }
  }
}
