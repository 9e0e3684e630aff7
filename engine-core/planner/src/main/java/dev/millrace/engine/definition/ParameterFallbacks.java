package dev.millrace.engine.definition;

import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Secret;
import dev.millrace.engine.definition.ProjectKeys.EnvironmentKeys;
import dev.millrace.engine.settings.Parameters;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells an editor what each of a file's parameters would be, if the user gave it no value. */
public final class ParameterFallbacks {
  /**
   * What stands in for a value.
   *
   * @param text as it comes out, or else as it is written; null if it cannot be told
   * @param required whether nothing does
   */
  public record Fallback(@Nullable String text, boolean fromEnvironment, boolean required) {}

  private final @Nullable Document document;
  private final @Nullable Project project;
  private final @Nullable String environment;
  private final Map<String, Argument> given;
  private final Secrets secrets;
  private final Map<String, Argument> withAllGiven;

  /**
   * Reads the file's parameters, and runs no command.
   *
   * @param document null for another tool's file, of which only the environment's part is told
   * @param environment one that the project has, or null for none
   */
  public ParameterFallbacks(
      @Nullable Document document,
      @Nullable Project project,
      @Nullable String environment,
      Map<String, Argument> given,
      Secrets secrets) {
    this.secrets = secrets;
    this.document = document;
    this.project = project;
    this.environment = environment;
    this.given = given;
    withAllGiven = valuesWith(given);
  }

  /** Returns that of a parameter, which the file need not declare. */
  public Fallback of(String name) {
    Node written = null;
    if (project != null && environment != null) {
      EnvironmentKeys keys = project.environment(environment);
      if (entry(keys.secrets(), name) != null) {
        return new Fallback(null, true, false);
      }
      written = entry(keys.parameters(), name);
    }
    boolean fromEnvironment = written != null;
    if (written == null && document != null) {
      written = entry(document.root().get("parameters"), name);
    }
    Map<String, Argument> others = new HashMap<>(given);
    Argument value = (others.remove(name) == null ? withAllGiven : valuesWith(others)).get(name);
    if (value != null && value.known()) {
      return new Fallback(
          secrets.mayHold(name, value) ? Secret.MASK : value.text(), fromEnvironment, false);
    } else if (written == null || written.isNull()) {
      return new Fallback(null, false, document != null || fromEnvironment);
    }
    return new Fallback(
        written instanceof Node.Scalar scalar ? scalar.text() : null, fromEnvironment, false);
  }

  private static @Nullable Node entry(@Nullable Node map, String name) {
    return map instanceof Node.Mapping entries ? entries.get(name) : null;
  }

  private Map<String, Argument> valuesWith(Map<String, Argument> arguments) {
    if (document == null) {
      return Map.of();
    }
    Environment entered = enter(arguments);
    Parameters parameters =
        document.isWorkflow()
            ? WorkflowDefinition.read(document, arguments, entered, new Problems()).parameters()
            : DefinitionReader.read(document, arguments, true, entered, new Problems())
                .parameters();
    return parameters.values();
  }

  private Environment enter(Map<String, Argument> arguments) {
    Environment entered = new Environment(project, environment, arguments, secrets);
    entered.runNoCommands();
    return entered;
  }

  /** Returns whether any connection that the file can name has a use for a parameter. */
  public boolean isUsedByConnections(String name) {
    return document != null
        && DefinitionReader.usedByConnections(document, given, enter(given)).contains(name);
  }
}
