package dev.millrace.hop.scripts.rhino;

import dev.millrace.api.run.Failure;
import java.text.ParseException;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;

/** Defines Hop's built-in functions in a script's scope. */
final class FunctionLibrary {
  /** A function's work. */
  interface Body {
    @Nullable Object call(CallArguments given) throws ParseException;
  }

  private final ScriptableObject scope;

  FunctionLibrary(ScriptableObject scope) {
    this.scope = scope;
  }

  /**
   * Defines a function that takes from {@code least} to {@code most} arguments, whatever they are.
   */
  void define(String name, int least, int most, Body body) {
    scope.defineProperty(
        name,
        new LambdaFunction(
            scope,
            name,
            least,
            (context, caller, self, arguments) -> {
              if (arguments.length < least || arguments.length > most) {
                throw Context.reportRuntimeError(
                    name + " does not take " + arguments.length + " arguments");
              }
              try {
                Object result = body.call(new CallArguments(arguments));
                return Context.javaToJS(result, scope);
              } catch (ParseException
                  | IllegalArgumentException
                  | IndexOutOfBoundsException
                  | Failure e) {
                throw Context.reportRuntimeError(name + ": " + e.getMessage());
              }
            }),
        ScriptableObject.DONTENUM);
  }

  /** Defines one that gives null if any argument is null. */
  void strict(String name, int least, int most, Body body) {
    define(name, least, most, unlessMissing(most, null, body));
  }

  /** Defines one that gives NaN if any argument is null. */
  void numeric(String name, int least, int most, Body body) {
    define(name, least, most, unlessMissing(most, Double.NaN, body));
  }

  /** Returns work that is not done if one of the first arguments is null or undefined. */
  static Body unlessMissing(int first, @Nullable Object ifNull, Body body) {
    return given -> {
      for (int at = 0; at < Math.min(first, given.size()); at++) {
        if (given.get(at) == null) {
          return ifNull;
        } else if (Undefined.isUndefined(given.get(at))) {
          return Undefined.instance;
        }
      }
      return body.call(given);
    };
  }
}
