package dev.millrace.hop.scripts.rhino;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.scripts.languages.ScriptLanguage;
import dev.millrace.hop.scripts.languages.ScriptText;
import dev.millrace.hop.scripts.loop.JavaValues;
import dev.millrace.hop.scripts.loop.ScriptInterpreter;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.NativeJavaClass;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.ScriptableObject;

/**
 * JavaScript for the Script transform. Hop runs it on GraalJS, whose ways with Java this follows.
 */
@ExtensionOf(point = ScriptLanguage.class, name = "javascript")
public final class RhinoLanguage implements ScriptLanguage {
  private static final String VERSION = "ECMASCRIPT";
  private static final String PRELUDE =
      """
      var Java = {
        type: name => name.split('.').reduce((above, part) => above[part], Packages),
        from: items => Array.from(items)
      };
      var print = function() { java.lang.System.err.println(Array.from(arguments).join(' ')); };
      var console = {log: print, info: print, warn: print, error: print};
      """;

  @Override
  public void check(String script) {
    try (Context rhino = RhinoContext.open(VERSION)) {
      rhino.compileString(prepared(script), "the script", 1, null);
    } catch (RhinoException e) {
      throw new Refusal(RhinoContext.describe(e));
    } catch (StackOverflowError e) {
      throw new Refusal("the script is nested too deeply; split it into statements");
    }
  }

  /** Rhino's constants keep their first value, in a loop and from row to row. */
  private static String prepared(String script) {
    String own =
        ScriptText.withOwnClasses(script)
            .replaceAll("(?<![\\w.\"'])dev\\.millrace\\.", "Packages.$0");
    return ScriptText.replaceWord(own, "const", "let");
  }

  @Override
  public ScriptInterpreter open() {
    Context rhino = RhinoContext.open(VERSION);
    rhino.setApplicationClassLoader(RhinoLanguage.class.getClassLoader());
    rhino.getWrapFactory().setJavaPrimitiveWrap(false);
    ScriptableObject scope = rhino.initStandardObjects();
    rhino.evaluateString(scope, PRELUDE, "prelude", 1, null);
    return new ScriptInterpreter() {
      @Override
      public void put(String name, @Nullable Object value) {
        scope.put(
            name,
            scope,
            value instanceof Class<?> type
                ? new NativeJavaClass(scope, type)
                : rhino.getWrapFactory().wrap(rhino, scope, value, (Class<?>) null));
      }

      @Override
      public @Nullable Object get(String name) {
        return JavaValues.plain(scope.get(name, scope));
      }

      @Override
      public Supplier<@Nullable Object> compile(String text, String name) {
        Script script = rhino.compileString(prepared(text), name, 1, null);
        return () -> JavaValues.plain(RhinoContext.run(script, scope));
      }

      @Override
      public void close() {
        rhino.close();
      }
    };
  }
}
