package dev.millrace.transforms.javascript;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.TopLevel;
import org.mozilla.javascript.Undefined;

/** One copy's global object. Once it is frozen, a row can leave nothing in it for the next. */
final class Globals extends TopLevel {
  private static final Script FREEZE = load("freeze.js");

  /** A function that a script can call. */
  interface Builtin {
    @Nullable Object call(Object[] arguments);
  }

  Globals(Context context) {
    context.initSafeStandardObjects(this);
  }

  void define(String name, Builtin builtin) {
    defineProperty(name, function(name, builtin), DONTENUM);
  }

  /** Freezes all that can be reached from this object, and from the script's own function. */
  void freeze(Context context, Scriptable script) {
    Function freeze = (Function) FREEZE.exec(context, this, this);
    freeze.call(context, this, this, new Object[] {this, script, function("seal", Globals::seal)});
  }

  private Function function(String name, Builtin builtin) {
    return new LambdaFunction(
        this, name, 0, (context, scope, self, arguments) -> builtin.call(arguments));
  }

  private static Object seal(Object[] arguments) {
    ((ScriptableObject) arguments[0]).sealObject();
    return Undefined.instance;
  }

  private static Script load(String name) {
    Context context = Context.getCurrentContext();
    // It runs once in each copy, which does not repay making classes of it.
    context.setInterpretedMode(true);
    try (InputStream source = Objects.requireNonNull(Globals.class.getResourceAsStream(name))) {
      return context.compileString(new String(source.readAllBytes(), UTF_8), name, 1, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      context.setInterpretedMode(false);
    }
  }
}
