package dev.millrace.hop.groovy;

import dev.millrace.api.run.Failure;
import dev.millrace.hop.scripts.languages.ScriptText;
import dev.millrace.hop.scripts.loop.ScriptInterpreter;
import groovy.lang.Binding;
import groovy.lang.GroovyShell;
import groovy.lang.Script;
import groovy.transform.ThreadInterrupt;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.codehaus.groovy.control.CompilationFailedException;
import org.codehaus.groovy.control.CompilerConfiguration;
import org.codehaus.groovy.control.MultipleCompilationErrorsException;
import org.codehaus.groovy.control.customizers.ASTTransformationCustomizer;
import org.codehaus.groovy.runtime.MethodClosure;
import org.codehaus.groovy.syntax.SyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * The scripts of one transform. Each sees the variables, methods and classes of those before it.
 */
final class GroovyInterpreter implements ScriptInterpreter {
  private final Binding variables = new Binding();
  private final GroovyShell shell;

  GroovyInterpreter() {
    CompilerConfiguration configuration = new CompilerConfiguration();
    // An endless loop must not outlast a run that is stopped.
    configuration.addCompilationCustomizers(new ASTTransformationCustomizer(ThreadInterrupt.class));
    configuration.setDisabledGlobalASTTransformations(
        Set.of("groovy.grape.GrabAnnotationTransformation"));
    shell = new GroovyShell(GroovyInterpreter.class.getClassLoader(), variables, configuration);
    variables.setVariable("out", System.err);
  }

  @Override
  public void put(String name, @Nullable Object value) {
    variables.setVariable(name, value);
  }

  @Override
  public @Nullable Object get(String name) {
    return variables.hasVariable(name) ? variables.getVariable(name) : null;
  }

  @Override
  public Supplier<@Nullable Object> compile(String text, String name) {
    String file = name.replace(' ', '_') + ".groovy";
    Script script;
    try {
      script = shell.parse(ScriptText.withOwnClasses(text), file);
    } catch (CompilationFailedException e) {
      throw new Failure(describe(e, name), e);
    }
    for (Method method : script.getClass().getDeclaredMethods()) {
      if (!method.isSynthetic() && !method.getName().matches("run|main")) {
        put(method.getName(), new MethodClosure(script, method.getName()));
      }
    }
    return () -> run(script, name, file);
  }

  private static @Nullable Object run(Script script, String name, String file) {
    try {
      return script.run();
    } catch (StackOverflowError e) {
      throw new Failure("the script's methods call each other too deeply; use a loop", e);
    } catch (Exception | AssertionError e) {
      String line =
          Stream.of(e.getStackTrace())
              .filter(frame -> file.equals(frame.getFileName()) && frame.getLineNumber() > 0)
              .map(frame -> "line " + frame.getLineNumber() + " of ")
              .findFirst()
              .orElse("");
      throw new Failure(
          line + name + ": " + (e instanceof Failure ? e.getMessage() : e.toString()), e);
    }
  }

  static String describe(CompilationFailedException mistake, String name) {
    SyntaxException first =
        mistake instanceof MultipleCompilationErrorsException all
            ? all.getErrorCollector().getSyntaxError(0)
            : null;
    return first == null
        ? name + ": " + mistake.getMessage()
        : "line %s of %s: %s".formatted(first.getLine(), name, first.getOriginalMessage().strip());
  }

  @Override
  public void close() {
    shell.resetLoadedClasses();
  }
}
