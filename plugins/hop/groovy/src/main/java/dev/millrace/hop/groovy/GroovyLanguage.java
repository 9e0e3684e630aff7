package dev.millrace.hop.groovy;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.scripts.languages.ScriptLanguage;
import dev.millrace.hop.scripts.languages.ScriptText;
import dev.millrace.hop.scripts.loop.ScriptInterpreter;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.codehaus.groovy.ast.ImportNode;
import org.codehaus.groovy.ast.ModuleNode;
import org.codehaus.groovy.control.CompilationFailedException;
import org.codehaus.groovy.control.SourceUnit;

/** Groovy, in the version that Hop has. */
@ExtensionOf(point = ScriptLanguage.class, name = "groovy")
public final class GroovyLanguage implements ScriptLanguage {
  private static final Pattern LIBRARY =
      Pattern.compile("\\bgroovy\\.(json|sql|xml|yaml|text)\\.[A-Z]\\w+");

  /** It only parses, since an annotation can run code while a script is compiled. */
  @Override
  public void check(String script) {
    if (script.isBlank()) {
      return;
    }
    SourceUnit source = SourceUnit.create("script", ScriptText.withOwnClasses(script));
    try {
      source.parse();
      source.completePhase();
      source.nextPhase();
      source.convert();
    } catch (CompilationFailedException e) {
      throw new Refusal(GroovyInterpreter.describe(e, "the script"));
    } catch (StackOverflowError e) {
      throw new Refusal("the script is nested too deeply; split it into statements");
    }
    ModuleNode module = source.getAST();
    Stream.concat(
            module.getImports().stream().map(ImportNode::getClassName),
            LIBRARY.matcher(script).results().map(MatchResult::group))
        .filter(name -> !exists(name))
        .findFirst()
        .ifPresent(GroovyLanguage::refuse);
    module.getStarImports().stream()
        .map(ImportNode::getPackageName)
        .filter(name -> !name.matches("javax?\\..*|groovy\\.(lang|util|transform|time|io)\\..*"))
        .findFirst()
        .ifPresent(name -> refuse(name + "*"));
  }

  private static void refuse(String name) {
    throw new Unsupported(name + " in a script");
  }

  private static boolean exists(String name) {
    try {
      Class.forName(
          name.replaceAll("(?<=\\.[A-Z]\\w{0,99})\\.", "\\$"),
          false,
          GroovyLanguage.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }

  @Override
  public ScriptInterpreter open() {
    return new GroovyInterpreter();
  }
}
