package dev.millrace.hop.scripts.languages;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.hop.scripts.loop.RowBinding;
import dev.millrace.hop.scripts.loop.ScriptInterpreter;
import dev.millrace.hop.scripts.loop.ScriptLoop;
import dev.millrace.hop.scripts.loop.ScriptSettings;
import java.util.List;
import java.util.Map;

/** Settles the language and the fields. A {@link ScriptLoop} does the work. */
@TransformType("hop-script")
@Doc(
    "Runs JavaScript or Groovy as Apache Hop's Script transform does, for converted files. It runs in one copy. The script is trusted: it has all of the user's rights. For new work, use `javascript` or `java`.")
public final class LanguageTransform implements Transform<LanguageTransform.Settings> {
  static final String PIPELINE_NAME = "Internal.Pipeline.Name";

  public record Settings(
      @Doc("`javascript` or `groovy`.") String language,
      @Inline ScriptSettings scripts,
      @Default("{}") @Doc("Texts that the scripts get by name.") Map<String, String> constants) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    ScriptLanguage language =
        planning
            .extension(ScriptLanguage.class, settings.language())
            .orElseThrow(
                () ->
                    new Refusal(
                        "language",
                        "no plugin has the language " + Failure.quote(settings.language())));
    ScriptSettings scripts = settings.scripts();
    scripts.all().forEach(language::check);
    Input input = planning.input();
    List<Field> outputs = scripts.declare(planning);
    return Plan.of(
        context -> {
          try (ScriptInterpreter interpreter = language.open()) {
            RowBinding binding = new LanguageBinding(settings, interpreter);
            new ScriptLoop(scripts, input, outputs, interpreter, binding, context).run();
          }
        });
  }
}
