package dev.millrace.hop.scripts.loop;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Input;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a transform's scripts over all its rows. Unlike native scripts, Hop's can give any number of
 * rows for one, give more at the end, and stop early.
 */
public final class ScriptLoop {
  private static final int CONTINUE = 0;
  private static final int SKIP = 1;
  private static final int ABORT = -1;
  private static final int ERROR = -2;

  private final ScriptSettings settings;
  private final Input input;
  private final List<Field> outputs;
  private final ScriptInterpreter interpreter;
  private final RowBinding binding;
  private final Context context;
  private final BatchBuilder waiting;

  /** As in Hop, only the fields whose names occur in the script become variables. */
  private final int[] named;

  private List<@Nullable Object> current = List.of();
  private long number;
  private boolean hasStatus;
  private boolean hasSucceeded;

  /** Takes the fields that {@link ScriptSettings#declare} has returned. */
  public ScriptLoop(
      ScriptSettings settings,
      Input input,
      List<Field> outputs,
      ScriptInterpreter interpreter,
      RowBinding binding,
      Context context) {
    this.settings = settings;
    this.input = input;
    this.outputs = outputs;
    this.interpreter = interpreter;
    this.binding = binding;
    this.context = context;
    waiting = new BatchBuilder(outputs);
    named =
        IntStream.range(0, input.fields().size())
            .filter(at -> settings.script().contains(input.fields().get(at).name()))
            .toArray();
  }

  /** Reads the input to its end, unless a script stops before that. */
  public void run() {
    Supplier<@Nullable Object> script = null;
    for (Batch batch = context.next(input); batch != null; batch = context.next(input)) {
      for (int row = 0; row < batch.size(); row++) {
        context.checkCancelled();
        current = batch.row(row);
        number++;
        if (script == null) {
          script = start();
        }
        int status = process(script, batch, row);
        if (status == ERROR) {
          throw new Failure(
              "the script has set " + binding.statusVariable() + " to ERROR_PIPELINE");
        } else if (status == ABORT) {
          flush();
          return;
        }
      }
      flush();
    }
    if (script != null) {
      execute(settings.end(), "the end script");
      flush();
    }
  }

  /** Returns the script for each row, which may use the classes that the start script defines. */
  private Supplier<@Nullable Object> start() {
    Map.of("CONTINUE", CONTINUE, "SKIP", SKIP, "ABORT", ABORT, "ERROR", ERROR)
        .forEach((name, status) -> interpreter.put(name + "_PIPELINE", status));
    binding.start(input.fields(), outputs, this::give);
    show();
    execute(settings.start(), "the start script");
    return interpreter.compile(settings.script(), "the script");
  }

  private void execute(String script, String name) {
    if (!script.isBlank()) {
      Object unused = interpreter.compile(script, name).get();
    }
  }

  private @Nullable Object[] show() {
    @Nullable Object[] values = new Object[current.size()];
    for (int at = 0; at < values.length; at++) {
      values[at] = javaValue(at);
    }
    @Nullable Object[] shown = binding.show(values, number);
    for (int at : named) {
      interpreter.put(input.fields().get(at).name(), binding.toScript(values[at]));
    }
    return shown;
  }

  private @Nullable Object javaValue(int at) {
    return JavaValues.toJava(
        current.get(at), settings.timestamps().contains(input.fields().get(at).name()));
  }

  private int process(Supplier<@Nullable Object> script, Batch batch, int row) {
    try {
      @Nullable Object[] values = show();
      Object last = script.get();
      int status = status();
      if (status == CONTINUE) {
        give(withResults(RowDataUtil.resizeArray(values, outputs.size()), last));
      }
      return status;
    } catch (Failure e) {
      context.checkCancelled();
      context.reject(batch, row, String.valueOf(e.getMessage()));
      return SKIP;
    }
  }

  /** As in Hop, a status counts only if the script has one after its first row. */
  private int status() {
    Object status = interpreter.get(binding.statusVariable());
    hasStatus |= !hasSucceeded && status != null;
    hasSucceeded = true;
    return (hasStatus && JavaValues.plain(status) instanceof Number code)
        ? code.intValue()
        : CONTINUE;
  }

  private @Nullable Object[] withResults(@Nullable Object[] values, @Nullable Object last) {
    for (int at = 0; at < outputs.size(); at++) {
      String name = outputs.get(at).name();
      ScriptSettings.Result result = settings.fields().get(name);
      if (result != null) {
        String variable = requireNonNullElse(result.variable(), name);
        values[at] = variable.isEmpty() ? last : interpreter.get(variable);
      }
    }
    return values;
  }

  private void give(@Nullable Object[] values) {
    List<@Nullable Object> row = new ArrayList<>(outputs.size());
    for (int at = 0; at < outputs.size(); at++) {
      Object value = at < values.length ? values[at] : null;
      row.add(isUnchanged(at, value) ? current.get(at) : binding.toField(value, outputs.get(at)));
    }
    waiting.add(row);
    if (waiting.size() >= context.batchRows() || waiting.bytes() >= context.batchBytes()) {
      flush();
    }
  }

  private boolean isUnchanged(int at, @Nullable Object value) {
    return at < current.size()
        && input.fields().get(at).type() == outputs.get(at).type()
        && Objects.equals(javaValue(at), value);
  }

  private void flush() {
    context.emit(waiting.build());
  }
}
