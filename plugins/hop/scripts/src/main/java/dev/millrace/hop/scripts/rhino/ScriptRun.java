package dev.millrace.hop.scripts.rhino;

import dev.millrace.api.Input;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;

/** Runs a transform's scripts over all its rows, in one scope. */
final class ScriptRun {
  private static final String STATUS = "pipeline_Status";

  private final ScriptTransform.Settings settings;
  private final boolean needsWholeRow;
  private final Input input;
  private final List<Field> outputs;
  private final ScriptableObject scope;
  private final dev.millrace.api.run.Context copy;
  private final BatchBuilder waiting;
  private final int[] named;

  /** For each output field, the variable that holds it, unless it is passed on. */
  private final List<@Nullable String> variables = new ArrayList<>();

  /**
   * The objects that the script was given for this row, with the exact values that they stand for.
   */
  private final IdentityHashMap<Object, Object> originals = new IdentityHashMap<>();

  private List<@Nullable Object> values = List.of();
  private @Nullable Object[] wholeRow = new Object[0];
  private @Nullable Boolean hasStatus;

  ScriptRun(
      ScriptTransform.Settings settings,
      boolean needsWholeRow,
      Input input,
      List<Field> outputs,
      ScriptableObject scope,
      dev.millrace.api.run.Context copy) {
    this.settings = settings;
    this.needsWholeRow = needsWholeRow;
    this.input = input;
    this.outputs = outputs;
    this.scope = scope;
    this.copy = copy;
    waiting = new BatchBuilder(outputs);
    named =
        IntStream.range(0, input.fields().size())
            .filter(at -> settings.script().contains(input.fields().get(at).name()))
            .toArray();
    for (Field field : outputs) {
      ScriptTransform.Result result = settings.fields().get(field.name());
      variables.add(
          result == null ? null : Objects.requireNonNullElse(result.variable(), field.name()));
    }
  }

  void run() {
    defineRowFunctions();
    Script script = compile(settings.script(), "the script");
    boolean started = false;
    for (Batch batch = copy.next(input); batch != null; batch = copy.next(input)) {
      for (int row = 0; row < batch.size(); row++) {
        copy.checkCancelled();
        if (!started) {
          started = true;
          show(batch, row);
          Dialect.run(compile(settings.start(), "the start script"), scope);
        }
        int status = process(script, batch, row);
        if (status == TransformScope.ERROR) {
          throw new Failure("the script has set " + STATUS + " to ERROR_PIPELINE");
        } else if (status == TransformScope.ABORT) {
          flush();
          return;
        }
      }
      flush();
    }
    if (started) {
      Dialect.run(compile(settings.end(), "the end script"), scope);
      flush();
    }
  }

  private static Script compile(String text, String name) {
    return Context.getCurrentContext().compileString(text, name, 1, null);
  }

  private void defineRowFunctions() {
    Hosts.Layout before = new Hosts.Layout(input.fields());
    Hosts.Layout after = new Hosts.Layout(outputs);
    scope.put("rowMeta", scope, Context.toObject(before, scope));
    Library library = new Library(scope);
    library.define("getInputRowMeta", 0, 0, given -> before);
    library.define("getOutputRowMeta", 0, 0, given -> after);
    library.define(
        "createRowCopy",
        1,
        1,
        given ->
            Arrays.copyOf(
                needsWholeRow ? wholeRow : javaRow(), Math.max(given.rounded(0), outputs.size())));
    library.strict(
        "putRow",
        1,
        1,
        given -> {
          Object[] row = (Object[]) Context.jsToJava(given.get(0), Object[].class);
          List<@Nullable Object> converted = new ArrayList<>();
          for (Field field : outputs) {
            converted.add(
                converted.size() < row.length ? toField(row[converted.size()], field) : null);
          }
          waiting.add(converted);
          flushIfFull();
          return Undefined.instance;
        });
  }

  private int process(Script script, Batch batch, int row) {
    int status = TransformScope.SKIP;
    try {
      show(batch, row);
      Dialect.run(script, scope);
      // As in Hop, a status counts only if the script has one after its first row.
      if (hasStatus == null) {
        hasStatus = scope.has(STATUS, scope);
      }
      status =
          hasStatus ? (int) Context.toNumber(scope.get(STATUS, scope)) : TransformScope.CONTINUE;
      if (status == TransformScope.CONTINUE) {
        waiting.add(results());
      }
    } catch (Failure e) {
      copy.checkCancelled();
      copy.reject(batch, row, String.valueOf(e.getMessage()));
    }
    flushIfFull();
    return status;
  }

  /** Puts a row in the scope. As in Hop each value is an object, even text or a number. */
  private void show(Batch batch, int row) {
    values = batch.row(row);
    originals.clear();
    for (int field : named) {
      Object value = javaValue(field);
      Scriptable object = value == null ? null : Context.toObject(value, scope);
      originals.put(object, values.get(field));
      scope.put(input.fields().get(field).name(), scope, object);
    }
    if (needsWholeRow) {
      wholeRow = javaRow();
      scope.put("row", scope, Context.toObject(wholeRow, scope));
    }
  }

  private @Nullable Object[] javaRow() {
    @Nullable Object[] row = new Object[values.size()];
    for (int field = 0; field < row.length; field++) {
      row[field] = javaValue(field);
      originals.put(row[field], values.get(field));
    }
    return row;
  }

  private @Nullable Object javaValue(int field) {
    return Values.toJava(
        values.get(field), settings.timestamps().contains(input.fields().get(field).name()));
  }

  private List<@Nullable Object> results() {
    List<@Nullable Object> row = new ArrayList<>(outputs.size());
    for (int at = 0; at < outputs.size(); at++) {
      String variable = variables.get(at);
      row.add(
          variable != null
              ? toField(scope.get(variable, scope), outputs.get(at))
              : needsWholeRow ? toField(wholeRow[at], outputs.get(at)) : values.get(at));
    }
    return row;
  }

  /** A value that was only handed through keeps the digits that a script's number cannot hold. */
  private @Nullable Object toField(@Nullable Object given, Field field) {
    Object original = originals.get(given);
    return field.type().javaClass().isInstance(original) ? original : Values.toField(given, field);
  }

  private void flushIfFull() {
    if (waiting.size() >= copy.batchRows() || waiting.bytes() >= copy.batchBytes()) {
      flush();
    }
  }

  private void flush() {
    copy.emit(waiting.build());
  }
}
