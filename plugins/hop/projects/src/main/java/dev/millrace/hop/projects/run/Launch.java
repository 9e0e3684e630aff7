package dev.millrace.hop.projects.run;

import dev.millrace.api.Refusal;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.api.settings.Argument;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Project;
import dev.millrace.hop.project.Switches;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.PipelineFile;
import dev.millrace.hop.workflows.WorkflowFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a command line comes to: a file, its variables, and options for {@code millrace run}. */
record Launch(Path file, Map<String, String> variables, List<String> options) {
  /**
   * Works it out.
   *
   * @throws Refusal if it cannot be run
   */
  static Launch of(Flags flags, Map<String, String> environmentVariables) {
    if (!flags.logFile.isEmpty()) {
      throw new Unsupported("--logfile", "redirect standard error");
    } else if (!flags.metadataExport.isEmpty()) {
      throw new Unsupported("--metadata-export", "give the project with -j");
    }
    Map<String, String> values = flags.properties(environmentVariables);
    // Hop reads these from its JVM too, whatever a variable says later.
    Switches.refuseAny(values);
    Configuration configuration = new Configuration(values);
    boolean hasProject = configuration.enter(flags.project, flags.environment);
    Path file = find(flags.file, Variables.of(values), hasProject);
    if (!hasProject) {
      configuration.enterAround(file);
    }
    String kind = kindOf(file);
    RunConfiguration.apply(kind, Variables.of(values).peek(flags.runConfiguration), values);
    flags
        .parameters()
        .forEach(
            (name, value) -> {
              // Emptying a parameter that has a default only leaves it as it would be.
              if (!value.isEmpty() || defaultsOf(file, kind).getOrDefault(name, "").isEmpty()) {
                values.put(name, value);
              }
            });
    Switches.refuseAny(values);
    boolean skips = kind.equals("workflow") && !flags.startAction.isEmpty();
    return new Launch(file, values, skips ? List.of("--from=" + flags.startAction) : List.of());
  }

  /** Returns the variables as the file takes them, whether or not it declares them. */
  Map<String, Argument> arguments() {
    Map<String, Argument> arguments = new LinkedHashMap<>();
    variables.forEach(
        (name, value) -> arguments.put(name, new Argument(value, Path.of("")).asInherited()));
    return arguments;
  }

  private static Path find(String name, Variables variables, boolean hasProject) {
    Path file = variables.peekPath(name);
    Path inProject = variables.peekPath("${" + Project.HOME + "}/" + name);
    if (Files.exists(file)) {
      return file;
    } else if (hasProject && Files.exists(inProject)) {
      return inProject;
    }
    throw new Refusal("there is no file " + file + (hasProject ? ", here or in the project" : ""));
  }

  private static String kindOf(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (!name.endsWith(".hpl") && !name.endsWith(".hwf")) {
      throw new Refusal(file + " is no .hpl or .hwf file; use millrace run for others");
    }
    return name.endsWith(".hpl") ? "pipeline" : "workflow";
  }

  private static Map<String, String> defaultsOf(Path file, String kind) {
    try {
      return kind.equals("pipeline")
          ? new PipelineFile(file).defaults()
          : new WorkflowFile(file).defaults();
    } catch (IOException | Untranslatable e) {
      // The run reports this, with the line.
      return Map.of();
    }
  }
}
