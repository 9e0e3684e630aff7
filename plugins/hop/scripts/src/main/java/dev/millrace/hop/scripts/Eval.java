package dev.millrace.hop.scripts;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.scripts.rhino.ScriptAnalysis;
import java.util.List;
import java.util.Map;

/** The action whose result is that of a script. */
@ExtensionOf(point = ActionTranslator.class, name = "eval")
public final class Eval implements ActionTranslator {
  private static final String ANSWER = "SCRIPT_ANSWER";

  @Override
  public List<NativeAction> translate(Options options, Site site) {
    String script = options.text("script");
    ScriptAnalysis analysis = ScriptAnalysis.ofAction(script);
    Map<String, Live> variables = analysis.variables(site.variables());
    Map<String, Object> settings =
        with("script", script, "variables", variables.isEmpty() ? null : variables);
    if (analysis.handedOn().isEmpty()) {
      return List.of(new NativeAction("hop-javascript", settings));
    }
    // A test that is false hands nothing on, yet what the script has set must last.
    settings.put("answer", ANSWER);
    return List.of(
        new NativeAction("hop-javascript", settings, analysis.handedOn().keySet()),
        new NativeAction("if", with("condition", ":" + ANSWER + " = 'true'")));
  }
}
