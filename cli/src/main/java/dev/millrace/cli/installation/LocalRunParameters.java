package dev.millrace.cli.installation;

import static java.util.stream.Collectors.toSet;

import dev.millrace.api.command.RunParameters;
import dev.millrace.api.command.Subject;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Secret;
import dev.millrace.cli.history.RememberedValues;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.Survey;
import dev.millrace.engine.definition.Document;
import dev.millrace.engine.definition.Documents;
import dev.millrace.engine.definition.ParameterFallbacks;
import dev.millrace.engine.definition.Project;
import dev.millrace.engine.foreign.ForeignSource;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.RefusedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Learns from a check which parameters a file has, and which of them are secrets. */
record LocalRunParameters(Engine engine, Catalog catalog, Map<String, String> variables)
    implements RunParameters {
  @Override
  public Chosen recall(Path file) {
    return new RememberedValues(variables, file).read();
  }

  @Override
  public Choices choose(Subject subject) {
    Path file = subject.file();
    Project project = projectOf(file);
    Options options = SubjectOptions.of(subject).lookOnlyAt(server -> false);
    Secrets secrets = options.secrets();
    secrets.beCautious();
    Survey survey = engine.survey(file, options);
    List<Parameter> parameters;
    try {
      parameters = parameters(subject, project, options, survey);
    } catch (RefusedException unreadable) {
      parameters = List.of();
    }
    Map<String, String> before = recall(file).parameters();
    Map<String, String> kept = new HashMap<>();
    Set<String> listed = parameters.stream().map(Parameter::name).collect(toSet());
    // Without its project, nothing tells which names that calls secrets.
    boolean judged =
        survey.problems().stream()
            .noneMatch(problem -> problem.place().file().endsWith(Project.FILE_NAME));
    subject
        .parameters()
        .forEach(
            (name, value) -> {
              boolean harmless = judged && listed.contains(name) && !secrets.isInDoubt(name, value);
              if (!isSecret(name, value, secrets) && (harmless || value.equals(before.get(name)))) {
                kept.put(name, value);
              }
            });
    return new Choices(
        parameters,
        project == null ? List.of() : List.copyOf(project.environments()),
        project == null ? null : usualEnvironment(project),
        new RememberedValues(variables, file)
            .write(new Chosen(kept, subject.environment()))
            .orElse(null));
  }

  /** A check reports what is wrong with it. */
  private static @Nullable Project projectOf(Path file) {
    try {
      return Project.find(file).orElse(null);
    } catch (RefusedException e) {
      return null;
    }
  }

  private @Nullable String usualEnvironment(Project project) {
    String name = variables.getOrDefault("MILLRACE_ENV", "");
    return name.isEmpty() ? project.defaultEnvironment().orElse(null) : name;
  }

  private List<Parameter> parameters(
      Subject subject, @Nullable Project project, Options options, Survey survey) {
    Path file = subject.file();
    Secrets secrets = options.secrets();
    Document document = engine.isForeign(file) ? null : new Documents().read(file, subject.text());
    boolean passesOn = document == null;
    if (document != null) {
      Node steps = document.root().get(document.isWorkflow() ? "actions" : "transforms");
      if (steps != null) {
        secrets.expect(steps);
        passesOn =
            steps.allEntries().stream().anyMatch(each -> each.key().text().equals("parameters"));
      }
    }
    if (passesOn && !survey.problems().isEmpty()) {
      // The check may have ended before the place where a value becomes a password.
      secrets.addUnreadFile();
    }
    Map<String, Argument> given = SubjectOptions.arguments(subject);
    Set<String> undeclared = new TreeSet<>(secrets.sources().undeclared());
    ParameterFallbacks fallbacks =
        new ParameterFallbacks(
            document, project, options.environmentInForce().orElse(null), given, secrets);
    given.keySet().stream().filter(fallbacks::isUsedByConnections).forEach(undeclared::add);
    Set<String> names =
        new LinkedHashSet<>(
            document == null
                ? ForeignSource.read(file, catalog).parameters()
                : document.parameters());
    names.addAll(undeclared);

    List<Parameter> parameters = new ArrayList<>();
    for (String name : names) {
      ParameterFallbacks.Fallback fallback = fallbacks.of(name);
      String value = subject.parameters().get(name);
      String otherwise = fallback.text();
      // Only its translation tells what another tool's file comes to.
      Argument translated = options.parameterValues().get(name);
      if (document == null && value == null && translated != null && translated.known()) {
        otherwise = translated.text();
      }
      parameters.add(
          new Parameter(
              name,
              shown(name, value, secrets),
              shown(name, otherwise, secrets),
              fallback.fromEnvironment(),
              fallback.required(),
              isSecret(name, value == null ? "" : value, secrets)));
    }
    return parameters;
  }

  private static boolean isSecret(String name, String value, Secrets secrets) {
    return secrets.isSecret(name) || secrets.mayHold(name, value);
  }

  private static @Nullable String shown(String name, @Nullable String value, Secrets secrets) {
    return value != null && secrets.mayHold(name, value) ? Secret.MASK : value;
  }
}
