package dev.millrace.hop.scripts.rhino;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;

/** What a transform's script finds in its scope, apart from rows. */
final class TransformScope {
  static final int CONTINUE = 0;
  static final int SKIP = 1;
  static final int ABORT = -1;
  static final int ERROR = -2;

  private TransformScope() {}

  /**
   * Returns a new scope.
   *
   * @param handedOn gets the variables that the script sets for its workflow
   */
  static ScriptableObject open(
      Context rhino,
      ScriptTransform.Settings settings,
      Hosts.Space pipeline,
      Map<String, String> handedOn) {
    ScriptableObject scope = rhino.initStandardObjects();
    Hosts.Owner owner =
        new Hosts.Owner(
            Hosts.Space.thatAreSet(settings.variables()), System.err::println, pipeline);
    scope.put("_transform_", scope, Context.toObject(owner, scope));
    scope.put("_PipelineName_", scope, owner.getVariable(Survey.PIPELINE_NAME));
    Map.of("CONTINUE", CONTINUE, "SKIP", SKIP, "ABORT", ABORT, "ERROR", ERROR)
        .forEach((name, status) -> scope.put(name + "_PIPELINE", scope, status));
    Library library = new Library(scope);
    TextFunctions.addTo(library);
    DateFunctions.addTo(library);
    addLogging(library, owner);
    library.define("getPipelineName", 0, 0, given -> owner.getVariable(Survey.PIPELINE_NAME));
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
    return scope;
  }

  private static void addLogging(Library library, Hosts.Owner owner) {
    library.define(
        "writeToLog",
        1,
        2,
        Library.unlessMissing(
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
