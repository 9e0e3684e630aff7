package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.cli.log.LogOptions;
import dev.millrace.cli.serve.HiddenArguments;
import dev.millrace.cli.serve.ProjectServer;
import dev.millrace.engine.Engine;
import dev.millrace.engine.settings.ScalarKind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Run a project's schedules.")
final class ServeCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec command;

  @Parameters(
      paramLabel = "DIR",
      description = "A folder of the project; by default the working directory.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = "--env",
      paramLabel = "NAME",
      description =
          "Run only this environment's schedules, and in it those that name none. The default is MILLRACE_ENV.")
  private @Nullable String environment;

  @Option(names = "--check", description = "Only check the schedules, and print their next times.")
  private boolean checkOnly;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port of the page, health check and metrics; by default any that is free.")
  private int port;

  @Option(
      names = "--max-runs",
      paramLabel = "N",
      description = "How many runs may go on at once. The default is 4.")
  private int mostRuns = 4;

  @Option(
      names = "--stop-wait",
      paramLabel = "TIME",
      description = "How long runs may go on after SIGTERM. The default is 1m.")
  private String stopWait = "1m";

  @Option(names = HiddenArguments.OPTION, hidden = true)
  private boolean oneRun;

  @Mixin private LogOptions logging = new LogOptions();
  @Mixin private PluginOptions plugins = new PluginOptions();

  @Override
  public Integer call() throws InterruptedException {
    if (oneRun) {
      RunCommand run = new RunCommand(new PluginOptions(), HiddenArguments.from(System.getenv()));
      new CommandLine(run).setExpandAtFiles(false).parseArgs(words.toArray(String[]::new));
      return run.call();
    } else if (words.size() > 1) {
      throw mistake("serve takes one folder");
    } else if (mostRuns < 1) {
      throw mistake("--max-runs must be at least 1");
    }
    ProjectServer.Settings settings =
        new ProjectServer.Settings(
            port, mostRuns, stopWait(), logging.format(), runOptions(), plugins::folders);
    String picked =
        environment != null ? environment : System.getenv().getOrDefault("MILLRACE_ENV", "");
    ProjectServer server =
        new ProjectServer(
            Path.of(words.isEmpty() ? "" : words.get(0)),
            picked.isEmpty() && environment == null ? null : picked);
    if (!checkOnly) {
      return server.serve(settings, Main.OUT);
    }
    try (Engine engine = plugins.engine()) {
      server.check(engine, Main.OUT);
    }
    return Main.SUCCEEDED;
  }

  private Duration stopWait() {
    try {
      return ScalarKind.duration(stopWait);
    } catch (IllegalArgumentException e) {
      throw mistake("--stop-wait takes a time such as 30s, 10m or 2h, not " + stopWait);
    }
  }

  private List<String> runOptions() {
    List<String> options = new ArrayList<>();
    for (Path folder : line().getParseResult().matchedOptionValue("--plugins", List.<Path>of())) {
      options.add("--plugins=" + folder.toAbsolutePath());
    }
    if (plugins.isVerbose()) {
      options.add("--verbose");
    }
    return options;
  }

  private CommandLine line() {
    return requireNonNull(command).commandLine();
  }

  private ParameterException mistake(String message) {
    return new ParameterException(line(), message);
  }
}
