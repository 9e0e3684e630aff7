package dev.millrace.hop.scripts.rhino;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.data.Field;
import dev.millrace.hop.scripts.loop.JavaValues;
import dev.millrace.hop.scripts.loop.RowBinding;
import dev.millrace.hop.scripts.loop.ScriptInterpreter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;

/** What the scripts of a ScriptValueMod find in their scope. */
final class TransformScope implements ScriptInterpreter, RowBinding {
  private final Context rhino;
  private final ScriptableObject scope;

  /** The objects that stand for this row's fields, with their exact values. */
  private final IdentityHashMap<Object, Object> originals = new IdentityHashMap<>();

  private @Nullable Object[] row = new Object[0];

  /**
   * Opens one on this thread.
   *
   * @param handedOn gets the variables that the script sets for its workflow
   */
  TransformScope(
      ScriptTransform.Settings settings,
      Hosts.VariableSpace pipeline,
      Map<String, String> handedOn) {
    rhino = RhinoContext.open(settings.version());
    scope = rhino.initStandardObjects();
    Hosts.Owner owner =
        new Hosts.Owner(
            Hosts.VariableSpace.thatAreSet(settings.scripts().variables()),
            System.err::println,
            pipeline);
    scope.put("_transform_", scope, Context.toObject(owner, scope));
    scope.put("_PipelineName_", scope, owner.getVariable(ScriptAnalysis.PIPELINE_NAME));
    FunctionLibrary library = new FunctionLibrary(scope);
    TextFunctions.addTo(library);
    DateFunctions.addTo(library);
    addLogging(library, owner);
    library.define(
        "getPipelineName", 0, 0, given -> owner.getVariable(ScriptAnalysis.PIPELINE_NAME));
    library.define("getVariable", 2, 2, given -> owner.getVariable(given.text(0), given.text(1)));
    library.define("getEnvironmentVar", 1, 1, given -> owner.getVariable(given.text(0), ""));
    library.define("resolveVariable", 1, 1, given -> owner.resolve(given.text(0)));
    library.define(
        "setVariable",
        3,
        3,
        given -> {
          Stream.of(owner.values, pipeline.values, handedOn)
              .forEach(values -> values.put(given.text(0), given.text(1)));
          return Undefined.instance;
        });
    Map<String, Script> tabs = new HashMap<>();
    settings
        .tabs()
        .forEach((name, text) -> tabs.put(name, rhino.compileString(text, name, 1, null)));
    library.define(
        "LoadScriptFromTab",
        1,
        Integer.MAX_VALUE,
        given -> {
          IntStream.range(0, given.size())
              .mapToObj(given::text)
              .map(tabs::get)
              .filter(Objects::nonNull)
              .forEach(tab -> tab.exec(rhino, scope, scope));
          return Undefined.instance;
        });
  }

  @Override
  public String statusVariable() {
    return "pipeline_Status";
  }

  @Override
  public void start(List<Field> inputs, List<Field> outputs, Consumer<@Nullable Object[]> putRow) {
    Hosts.RowMeta before = new Hosts.RowMeta(inputs);
    Hosts.RowMeta after = new Hosts.RowMeta(outputs);
    put("rowMeta", before);
    FunctionLibrary library = new FunctionLibrary(scope);
    library.define("getInputRowMeta", 0, 0, given -> before);
    library.define("getOutputRowMeta", 0, 0, given -> after);
    library.define(
        "createRowCopy",
        1,
        1,
        given -> Arrays.copyOf(row, Math.max(given.rounded(0), outputs.size())));
    library.strict(
        "putRow",
        1,
        1,
        given -> {
          putRow.accept((Object[]) Context.jsToJava(given.get(0), Object[].class));
          return Undefined.instance;
        });
  }

  @Override
  public @Nullable Object[] show(@Nullable Object[] values, long number) {
    originals.clear();
    row = values;
    put("row", row);
    return row;
  }

  /** As in Hop each value is an object, even text or a number. */
  @Override
  public @Nullable Object toScript(@Nullable Object value) {
    Scriptable object = value == null ? null : Context.toObject(value, scope);
    originals.put(object, value);
    return object;
  }

  /** A value that was only handed through keeps the digits that a script's number cannot hold. */
  @Override
  public @Nullable Object toField(@Nullable Object given, Field field) {
    Object original = originals.get(given);
    return field.type().javaClass().isInstance(original)
        ? original
        : JavaValues.toField(given, field);
  }

  @Override
  public void put(String name, @Nullable Object value) {
    scope.put(name, scope, Context.javaToJS(value, scope));
  }

  @Override
  public @Nullable Object get(String name) {
    return scope.has(name, scope)
        ? Objects.requireNonNullElse(scope.get(name, scope), Undefined.instance)
        : null;
  }

  @Override
  public Supplier<@Nullable Object> compile(String text, String name) {
    Script script = rhino.compileString(text, name, 1, null);
    return () -> RhinoContext.run(script, scope);
  }

  @Override
  public void close() {
    rhino.close();
  }

  private static void addLogging(FunctionLibrary library, Hosts.Owner owner) {
    library.define(
        "writeToLog",
        1,
        2,
        FunctionLibrary.unlessMissing(
            2,
            Undefined.instance,
            given -> {
              if (given.size() == 2 && List.of("e", "m", "b").contains(given.code(0))) {
                owner.logBasic(given.text(1));
              }
              return Undefined.instance;
            }));
    for (String name : List.of("print", "println")) {
      library.define(
          name,
          0,
          Integer.MAX_VALUE,
          given -> {
            owner.logBasic(
                IntStream.range(0, given.size()).mapToObj(given::text).collect(joining()));
            return Undefined.instance;
          });
    }
    // Only Hop's editor shows an alert.
    library.define("Alert", 0, Integer.MAX_VALUE, given -> "");
  }
}
