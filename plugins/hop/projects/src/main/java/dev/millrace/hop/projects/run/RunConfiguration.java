package dev.millrace.hop.projects.run;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Metadata;
import dev.millrace.hop.project.Project;
import dev.millrace.hop.project.Variables;
import java.util.Map;
import java.util.Set;

/** Hop's choice of an engine for a run. */
final class RunConfiguration {
  private RunConfiguration() {}

  /**
   * Adds the variables of one, and refuses any engine but the local one.
   *
   * @param kind {@code pipeline} or {@code workflow}
   * @param name empty for the default
   */
  static void apply(String kind, String name, Map<String, String> values) {
    Variables variables = Variables.of(values);
    String folder = kind + "-run-configuration";
    Set<String> known = Metadata.names(folder, variables);
    // Every installation of Hop has one that is called local.
    if (!name.isEmpty() && !name.equals("local") && !known.contains(name)) {
      throw new Refusal(
          "there is no %s run configuration %s; %s"
              .formatted(kind, Failure.quote(name), Refusal.suggest(name, known)));
    }
    for (String each : known) {
      if (name.isEmpty() || each.equals(name)) {
        Options configuration = Metadata.read(folder, each, variables);
        if (each.equals(name) || configuration.flag("defaultSelection")) {
          configuration.all("engineRunConfiguration/*").forEach(engine -> check(engine, each));
          Project.variablesIn(configuration.all("configurationVariables"))
              .forEach((variable, value) -> values.put(variable, variables.peek(value)));
          return;
        }
      }
    }
  }

  private static void check(Options engine, String name) {
    String where = " of the run configuration " + Failure.quote(name);
    if (!engine.tag().equals("Local")) {
      throw new Unsupported("the engine " + engine.tag() + where, "choose a local one with -r");
    }
    // The other options are about buffers, samples and logging.
    if (engine.flag("transactional")) {
      throw new Unsupported("the option transactional" + where);
    }
  }
}
