package dev.millrace.hop.scripts.languages;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Input;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.scripts.rhino.Hosts;
import dev.millrace.hop.scripts.rhino.ScriptTransform;
import dev.millrace.hop.scripts.rhino.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a transform's scripts over all its rows, with one set of variables. */
final class LanguageRun {
  private static final String STATUS = "pipeline_status";
  private static final int CONTINUE = 0;
  private static final int ABORT = -1;
  private static final int ERROR = -2;
  private static final int SKIP = 1;

  private final LanguageTransform.Settings settings;
  private final Input input;
  private final List<Field> outputs;
  private final ScriptLanguage.Interpreter interpreter;
  private final Context context;
  private final BatchBuilder waiting;
  private final int[] named;
  private @Nullable Object @Nullable [] previous;
  private long number;
  private @Nullable Boolean hasStatus;

  LanguageRun(
      LanguageTransform.Settings settings,
      Input input,
      List<Field> outputs,
      ScriptLanguage.Interpreter interpreter,
      Context context) {
    this.settings = settings;
    this.input = input;
    this.outputs = outputs;
    this.interpreter = interpreter;
    this.context = context;
    waiting = new BatchBuilder(outputs);
    named =
        IntStream.range(0, input.fields().size())
            .filter(at -> settings.script().contains(input.fields().get(at).name()))
            .toArray();
  }

  void run() {
    Supplier<@Nullable Object> script = null;
    for (Batch batch = context.next(input); batch != null; batch = context.next(input)) {
      for (int row = 0; row < batch.size(); row++) {
        context.checkCancelled();
        if (script == null) {
          defineConstants();
          show(batch, row);
          execute(settings.start(), "the start script");
          script = interpreter.compile(settings.script(), "the script");
        }
        int status = process(script, batch, row);
        if (status == ERROR) {
          throw new Failure("the script has set " + STATUS + " to ERROR_PIPELINE");
        } else if (status == ABORT) {
          context.emit(waiting.build());
          return;
        }
      }
      context.emit(waiting.build());
    }
    if (script != null) {
      execute(settings.end(), "the end script");
      context.emit(waiting.build());
    }
  }

  private void execute(String script, String name) {
    if (!script.isBlank()) {
      Object unused = interpreter.compile(script, name).get();
    }
  }

  private void defineConstants() {
    interpreter.put("transform", new ScriptOwner(settings.variables(), this::give));
    interpreter.put("pipelineName", settings.variables().get(LanguageTransform.PIPELINE_NAME));
    settings.constants().forEach(interpreter::put);
    interpreter.put("rowMeta", new Hosts.Layout(input.fields()));
    interpreter.put("outputRowMeta", new Hosts.Layout(outputs));
    interpreter.put("RowDataUtil", RowDataUtil.class);
    Map.of("CONTINUE", CONTINUE, "SKIP", SKIP, "ABORT", ABORT, "ERROR", ERROR)
        .forEach((name, status) -> interpreter.put(name + "_PIPELINE", status));
  }

  /** Gives the scripts a row, and returns the array in which they may change it. */
  private @Nullable Object[] show(Batch batch, int row) {
    @Nullable Object[] values = RowDataUtil.allocateRowData(input.fields().size());
    for (int at = 0; at < input.fields().size(); at++) {
      boolean timestamp = settings.timestamps().contains(input.fields().get(at).name());
      values[at] = Values.toJava(batch.column(at).get(row), timestamp);
    }
    interpreter.put("row", values);
    interpreter.put("previousRow", previous);
    for (int at : named) {
      interpreter.put(input.fields().get(at).name(), values[at]);
    }
    return values;
  }

  private int process(Supplier<@Nullable Object> script, Batch batch, int row) {
    interpreter.put(
        "rowNumber", ++number <= Integer.MAX_VALUE ? (Object) (int) number : (Object) number);
    @Nullable Object[] values = show(batch, row);
    previous = values;
    try {
      Object last = script.get();
      // As in Hop, a status counts only if the script has one after its first row.
      if (hasStatus == null) {
        hasStatus = interpreter.get(STATUS) != null;
      }
      int status =
          (hasStatus && interpreter.get(STATUS) instanceof Number code)
              ? code.intValue()
              : CONTINUE;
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

  private @Nullable Object[] withResults(@Nullable Object[] values, @Nullable Object last) {
    for (int at = 0; at < outputs.size(); at++) {
      String name = outputs.get(at).name();
      ScriptTransform.Result result = settings.fields().get(name);
      if (result != null) {
        String variable = requireNonNullElse(result.variable(), name);
        values[at] = variable.isEmpty() ? last : interpreter.get(variable);
      }
    }
    return values;
  }

  private void give(@Nullable Object[] values) {
    List<@Nullable Object> row = new ArrayList<>();
    for (Field field : outputs) {
      Object value = row.size() < values.length ? values[row.size()] : null;
      if (value instanceof byte[] bytes && field.type() == Type.BINARY) {
        row.add(bytes.clone());
      } else {
        // JavaScript's way to write a number would lose their digits.
        boolean exact =
            field.type() == Type.TEXT && (value instanceof Long || value instanceof BigDecimal);
        row.add(Values.toField(exact ? String.valueOf(value) : value, field));
      }
    }
    waiting.add(row);
    if (waiting.size() >= context.batchRows() || waiting.bytes() >= context.batchBytes()) {
      context.emit(waiting.build());
    }
  }
}
