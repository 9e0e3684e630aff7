package dev.millrace.hop.workflows;

import dev.millrace.api.settings.Argument;
import dev.millrace.engine.Options;
import dev.millrace.engine.Workflow;
import dev.millrace.engine.metrics.WorkflowReport;
import dev.millrace.engine.workflow.ActionPath;
import dev.millrace.engine.workflow.WorkflowListener;
import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Hop workflow that a test builds and runs. */
final class Hwf {
  private static final Pattern HOP = Pattern.compile("(\\w+) ([-+*x]) (\\w+)");

  private final HopTrial files;
  private final Set<String> names = new HashSet<>();
  private final StringBuilder actions = new StringBuilder();
  private final StringBuilder rest = new StringBuilder();

  Hwf(Path folder) {
    files = new HopTrial(folder);
  }

  Hwf add(String name, String type, String options) {
    names.add(name);
    actions
        .append(HopTrial.xml("action{name=%s type=%s %s}".formatted(name, type, options)))
        .append('\n');
    return this;
  }

  Hwf run(String name, String file, String options) {
    return add(
        name,
        file.endsWith(".hwf") ? "WORKFLOW" : "PIPELINE",
        "filename=${HERE}/" + file + " " + options);
  }

  Hwf say(String name, String message) {
    return add(name, "WRITE_TO_LOG", "logmessage='" + message + "'");
  }

  Hwf set(String name, String variable, String value, String scope) {
    return add(
        name,
        "SET_VARIABLES",
        "replacevars=Y fields{field{variable_name=%s variable_value='%s' variable_type=%s}}"
            .formatted(variable, value, scope));
  }

  Hwf parameters(String options) {
    rest.append(HopTrial.xml("parameters{" + options + "}"));
    return this;
  }

  /**
   * Adds hops such as {@code a + b}: on success, or with - on failure, with * always, and with x
   * never. An action that has not been added does what its name says, or else logs that name.
   */
  Hwf hops(String hops) {
    rest.append("<hops>");
    for (MatchResult hop : HOP.matcher(hops).results().toList()) {
      Stream.of(hop.group(1), hop.group(3))
          .filter(name -> !names.contains(name))
          .forEach(this::imply);
      String kind = hop.group(2);
      rest.append(
          HopTrial.xml(
              "hop{from=%s to=%s enabled=%s evaluation=%s unconditional=%s}"
                  .formatted(
                      hop.group(1),
                      hop.group(3),
                      !kind.equals("x"),
                      !kind.equals("-"),
                      kind.equals("*"))));
    }
    rest.append("</hops>");
    return this;
  }

  private void imply(String name) {
    switch (name.replaceFirst("\\d$", "")) {
      case "start" -> add(name, "SPECIAL", "");
      case "fork" -> add(name, "DUMMY", "parallel=Y");
      case "success", "abort", "dummy", "join" -> add(name, name.replaceFirst("\\d$", ""), "");
      case "fail" -> run(name, "missing.hpl", "");
      case "no" -> add(name, "FILE_EXISTS", "filename=${HERE}/missing");
      case "pass" -> set(name, "PASSED", "Y", "CURRENT_WORKFLOW");
      default -> say(name, name);
    }
  }

  Path save(String name) {
    return files.write(
        name, "<workflow><actions>\n%s</actions>%s</workflow>".formatted(actions, rest));
  }

  /** Returns what its log actions say, and then whether it succeeded. */
  String outcome() {
    return outcome(save("main.hwf"));
  }

  /** Like {@link #outcome()}, for its YAML. */
  String convertedOutcome() {
    return outcome(convert());
  }

  Path convert() {
    return files.write(
        "main.yaml", HopTrial.engine().convert(save("main.hwf"), files.options(), Map.of()).yaml());
  }

  Hwf given(String name, String value) {
    files.given(name, value);
    return this;
  }

  String outcome(Path file) {
    List<String> said = new ArrayList<>();
    Options options = files.options();
    options.parameter(
        "HERE", new Argument(String.valueOf(file.getParent()), Path.of("")).asInherited());
    WorkflowReport report =
        ((Workflow) HopTrial.engine().open(file, options))
            .run(
                new WorkflowListener() {
                  private final Map<ActionPath, String> types = new HashMap<>();

                  @Override
                  public void started(ActionPath action, String started) {
                    types.put(action, started);
                  }

                  @Override
                  public void logged(ActionPath action, String message) {
                    if ("log".equals(types.get(action))) {
                      said.add(message);
                    }
                  }
                });
    said.add(report.succeeded() ? "succeeded" : "failed");
    return String.join(" ", said);
  }
}
