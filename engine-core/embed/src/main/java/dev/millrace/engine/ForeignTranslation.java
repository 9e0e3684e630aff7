package dev.millrace.engine;

import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.definition.DefinitionReader;
import dev.millrace.engine.foreign.ForeignSource;
import dev.millrace.engine.foreign.Translated;
import dev.millrace.engine.foreign.TranslationScope;
import dev.millrace.engine.planner.CallBoundary;
import dev.millrace.engine.yaml.Problems;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Has another tool's file checked and translated, with the engine at hand to learn its fields. */
record ForeignTranslation(DefinitionFile file, ForeignSource source) {
  /** Returns some arguments with the environment's values for the file's other parameters. */
  Map<String, Argument> complete(Map<String, Argument> arguments) {
    return file.environment.complete(arguments, source.parameters(), file.path);
  }

  /** See {@link TranslationScope}. */
  Translated translate(
      Map<String, Argument> arguments,
      @Nullable RowSet rows,
      @Nullable Map<Path, String> converted) {
    return source.translate(terms(arguments, rows, converted, false));
  }

  Optional<Translated> sketch() {
    return source.sketch(terms(Map.of(), null, Map.of(), false));
  }

  /** Checks as far as needs no data, and returns the outline of what the file hands on. */
  Handover precheck(Map<String, Argument> arguments, Problems problems) {
    Map<String, Argument> values = new LinkedHashMap<>();
    for (String name : source.precheck(terms(complete(arguments), null, null, false), problems)) {
      values.put(name, Argument.UNKNOWN);
    }
    return new Handover(values, CallBoundary.UNKNOWN_ROWS);
  }

  /** Like {@link #precheck}, for a user who wants to know all that the file needs. */
  void reportNeeds(Map<String, Argument> arguments, Problems problems) {
    source.precheck(terms(complete(arguments), null, null, true), problems);
  }

  private TranslationScope terms(
      Map<String, Argument> arguments,
      @Nullable RowSet rows,
      @Nullable Map<Path, String> converted,
      boolean reported) {
    return new TranslationScope(
        file.path,
        file.catalog(),
        arguments,
        converted,
        file.options.surveying,
        reported,
        file.options.gate,
        (probe, given, inputs, precheck, problems) -> {
          PipelinePlanning planning =
              PipelinePlanning.checking(
                  file, rows == null ? null : CallBoundary.withFields(rows::fields));
          try {
            return planning
                .planner(
                    DefinitionReader.read(probe, given, false, file.environment, problems),
                    precheck,
                    null)
                .planWith(inputs);
          } finally {
            planning.files.close();
          }
        });
  }
}
