package dev.millrace.cli;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.settings.Secret;
import dev.millrace.engine.Options;
import dev.millrace.engine.metrics.ActionReport;
import dev.millrace.engine.metrics.WorkflowReport;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The command that starts a workflow again where it failed. */
final class RestartCommand {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");

  private final Options options;
  private final List<String> words = new ArrayList<>();
  private boolean masked;

  private RestartCommand(Options options) {
    this.options = options;
  }

  /** Returns it in a sentence, with the options of the command that failed. */
  static String advice(WorkflowReport report, ParseResult failed, Options options) {
    WorkflowReport.Restart restart = report.restart().orElseThrow();
    RestartCommand command = new RestartCommand(options);
    command.words.addAll(List.of(System.getProperty("millrace.command", "millrace"), "run"));
    failed.matchedArgs().stream().distinct().forEach(command::repeat);
    command.add("--from", restart.action());
    restart.values().forEach((name, value) -> command.assign("--set", name, value));
    return "To start again at "
        + restart.action()
        + (restart.forRows() ? ", whose rows a later action needs" : "")
        + (!restart.forRows() && repeats(report, restart.action())
            ? ", which repeats what has already committed inside it"
            : "")
        + (command.masked ? ", with the secrets put back in place of " + Secret.MASK : "")
        + ":\n  "
        + command.words.stream().map(RestartCommand::quoted).collect(joining(" "));
  }

  private static boolean repeats(WorkflowReport report, String start) {
    return report.actions().stream()
        .filter(action -> action.name().equals(start))
        .anyMatch(RestartCommand::hasCommitted);
  }

  private static boolean hasCommitted(ActionReport action) {
    return action.runs().stream()
        .map(ActionReport.Called::result)
        .anyMatch(
            run ->
                run.succeeded()
                    || (run instanceof WorkflowReport inner
                        && inner.actions().stream()
                            .anyMatch(each -> each.outcome() == ActionReport.Outcome.SUCCEEDED)));
  }

  private void repeat(ArgSpec argument) {
    if (!(argument instanceof OptionSpec option)) {
      words.addAll(argument.originalStringValues());
    } else if (option.arity().max() == 0) {
      words.add(option.longestName());
    } else if (option.longestName().equals("-p")) {
      for (String pair : option.originalStringValues()) {
        int equals = pair.indexOf('=');
        assign("-p", pair.substring(0, equals), pair.substring(equals + 1));
      }
    } else if (!List.of("--from", "--set").contains(option.longestName())) {
      option.originalStringValues().forEach(value -> add(option.longestName(), value));
    }
  }

  private void assign(String option, String name, String value) {
    boolean secret = options.maybeSecret(name, value);
    masked |= secret;
    add(option, name + "=" + (secret ? Secret.MASK : value));
  }

  private void add(String option, String value) {
    words.addAll(value.startsWith("-") ? List.of(option + "=" + value) : List.of(option, value));
  }

  private static String quoted(String word) {
    return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
