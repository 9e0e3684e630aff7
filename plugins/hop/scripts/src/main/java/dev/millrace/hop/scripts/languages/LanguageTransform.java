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
import dev.millrace.hop.scripts.rhino.ScriptTransform;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Settles the language and the fields. A {@link LanguageRun} does the work. */
@TransformType("hop-script")
@Doc(
    "Runs JavaScript or Groovy as Apache Hop's Script transform does, for converted files. It runs in one copy. The script is trusted: it has all of the user's rights. For new work, use `javascript` or `java`.")
public final class LanguageTransform implements Transform<LanguageTransform.Settings> {
  static final String PIPELINE_NAME = "Internal.Pipeline.Name";

  public record Settings(
      @Doc("`javascript` or `groovy`.") String language,
      @Doc("The script for each row.") String script,
      @Default("") @Doc("A script that runs before that of the first row.") String start,
      @Default("") @Doc("A script that runs after the last row, if there was one.") String end,
      @Default("{}") @Doc("Texts that the scripts get by name.") Map<String, String> constants,
      @Default("{}")
          @Doc(
              "The fields that the script sets. An empty `variable` stands for the script's last value.")
          Map<String, ScriptTransform.Result> fields,
      @Default("[]")
          @Doc(
              "The input fields that the script gets as `java.sql.Timestamp`, and not as `java.util.Date`.")
          List<String> timestamps,
      @Default("{}") @Doc("The values that `transform.getVariable` finds.")
          Map<String, String> variables) {}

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
    Stream.of(settings.start(), settings.script(), settings.end()).forEach(language::check);
    Input input = planning.input();
    List<Field> outputs = ScriptTransform.declare(settings.fields(), planning);
    return Plan.of(
        context -> {
          try (ScriptLanguage.Interpreter interpreter = language.open()) {
            new LanguageRun(settings, input, outputs, interpreter, context).run();
          }
        });
  }
}
