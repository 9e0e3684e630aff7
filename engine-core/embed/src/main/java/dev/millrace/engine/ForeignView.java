package dev.millrace.engine;

import dev.millrace.engine.foreign.Translated;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.engine.yaml.Problem;
import dev.millrace.engine.yaml.RefusedException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Another tool's file, as an editor shows it.
 *
 * @param yaml its translation; if there are problems, only a sketch, or empty
 */
public record ForeignView(String yaml, List<Problem> problems) {
  /**
   * Looks at a file as {@link Engine#survey} does.
   *
   * @param options used up by this call
   */
  public static ForeignView of(Catalog catalog, Path file, Options options) {
    options.runsSecretCommands = false;
    options.surveying = true;
    DefinitionFile source;
    try {
      source = new DefinitionFile(catalog, options, file);
    } catch (RefusedException e) {
      return new ForeignView("", e.problems());
    }
    List<Problem> problems = List.of();
    try {
      Translated translated = source.translation().translate(options.parameters, null, Map.of());
      if (options.awaitedServers().isEmpty()) {
        return new ForeignView(translated.yaml(), problems);
      }
    } catch (RefusedException e) {
      problems = options.secrets.withoutNamed(e.problems());
    }
    if (!options.awaitedServers().isEmpty()) {
      Place whole = new Place(file.toString(), 0);
      problems =
          List.of(new Problem(whole, "Its translation depends on its tables; choose Connect."));
    }
    return new ForeignView(
        source.translation().sketch().map(Translated::yaml).orElse(""), problems);
  }
}
