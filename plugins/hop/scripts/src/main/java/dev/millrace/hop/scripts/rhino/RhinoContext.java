package dev.millrace.hop.scripts.rhino;

import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Unsupported;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.CancellationException;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;

/** Rhino's context for one thread, set up alike on every machine. */
public final class RhinoContext extends Context {
  /**
   * The version of the language in which Hop runs a transform's script, unless it names another.
   */
  public static final String USUAL = "ES6";

  private static final ContextFactory FACTORY = new ContextFactory();
  private static final int INSTRUCTIONS_BETWEEN_CHECKS = 100_000;
  private static final Map<String, Integer> VERSIONS =
      Map.of(
          "DEFAULT",
          VERSION_DEFAULT,
          "1.5",
          VERSION_1_5,
          "1.6",
          VERSION_1_6,
          "1.7",
          VERSION_1_7,
          "1.8",
          VERSION_1_8,
          USUAL,
          VERSION_ES6,
          "ECMASCRIPT",
          VERSION_ECMASCRIPT);

  private RhinoContext(int version) {
    super(FACTORY);
    setLanguageVersion(version);
    setLocale(Locale.US);
    setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
    setApplicationClassLoader(Context.class.getClassLoader());
    setInstructionObserverThreshold(INSTRUCTIONS_BETWEEN_CHECKS);
  }

  /** Ties a new context to this thread until it is closed. */
  static Context open(String version) {
    Integer number = VERSIONS.get(version);
    if (number == null) {
      throw new Unsupported("the JavaScript version " + Failure.quote(version));
    }
    return FACTORY.enterContext(new RhinoContext(number));
  }

  /** Runs some of the user's code, and words what goes wrong in it as a failure. */
  static Object run(Script script, Scriptable scope) {
    try {
      return script.exec(getCurrentContext(), scope, scope);
    } catch (RhinoException e) {
      checkInterrupted();
      throw new Failure(describe(e), e);
    } catch (StackOverflowError e) {
      throw new Failure("the script's functions call each other too deeply; use a loop", e);
    }
  }

  static String describe(RhinoException mistake) {
    return "line %s of %s: %s"
        .formatted(mistake.lineNumber(), mistake.sourceName(), mistake.details());
  }

  @Override
  protected void observeInstructionCount(int instructions) {
    checkInterrupted();
  }

  private static void checkInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }
}
