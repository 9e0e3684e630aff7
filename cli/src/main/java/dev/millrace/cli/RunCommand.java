package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Origin;
import dev.millrace.api.settings.Secret;
import dev.millrace.cli.history.RunRecorder;
import dev.millrace.cli.history.SavedCheckpoint;
import dev.millrace.cli.log.LogOptions;
import dev.millrace.cli.log.RunLog;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Job;
import dev.millrace.engine.Options;
import dev.millrace.engine.Pipeline;
import dev.millrace.engine.RefusedWorkflow;
import dev.millrace.engine.Workflow;
import dev.millrace.engine.definition.Document;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.Result;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.metrics.WorkflowReport;
import dev.millrace.engine.plugin.PluginFolders;
import dev.millrace.engine.settings.ScalarKind;
import dev.millrace.engine.yaml.RefusedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Run a pipeline or a workflow.")
final class RunCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec command;

  @Parameters(paramLabel = "FILE", description = "A pipeline or workflow file.")
  private @Nullable Path file;

  @Option(
      names = "--metrics",
      paramLabel = "FILE",
      description = "Write the metrics as JSON, also if the run fails.")
  private @Nullable String metricsPath;

  @Option(
      names = "--job",
      paramLabel = "NAME",
      description = "Name the job that this run belongs to, for the history.")
  private @Nullable String jobName;

  @Option(names = "--from", paramLabel = "ACTION", description = "Start a workflow at this action.")
  private @Nullable String from;

  @Option(
      names = "--resume",
      paramLabel = "ID",
      description = "With --from, leave out what the failed run that printed this id had done.")
  private @Nullable String resume;

  @Option(
      names = "--set",
      paramLabel = "NAME[@DIR]=VALUE",
      description = "With --from, give a value that a skipped action would have set.")
  private Map<String, String> values = new LinkedHashMap<>();

  @Option(
      names = "--lock-wait",
      paramLabel = "TIME",
      description =
          "How long to wait for another run that writes the same thing. The default is 1h.")
  private @Nullable String lockWait;

  @Option(
      names = "--data",
      paramLabel = "NAME[:START-END]",
      description = "Say that a value of --set, or a part of it, came from the data.")
  private List<String> data = new ArrayList<>();

  @Mixin private PipelineOptions pipeline = new PipelineOptions();
  @Mixin private EngineOptions engines = new EngineOptions();
  @Mixin private LogOptions logging = new LogOptions();
  @Mixin private PluginOptions plugins;

  /** What a plugin's command gives, if it is the caller. No {@code run} could then start again. */
  private final @Nullable Map<String, Argument> given;

  /** May refuse a run that the engine has accepted. */
  private final @Nullable Consumer<Options> lastCheck;

  RunCommand() {
    this(new PluginOptions(), null, null);
  }

  RunCommand(Consumer<Options> lastCheck) {
    this(new PluginOptions(), null, lastCheck);
  }

  RunCommand(PluginOptions plugins, Map<String, Argument> given) {
    this(plugins, given, null);
  }

  private RunCommand(
      PluginOptions plugins,
      @Nullable Map<String, Argument> given,
      @Nullable Consumer<Options> lastCheck) {
    this.plugins = plugins;
    this.given = given;
    this.lastCheck = lastCheck;
  }

  @Override
  public Integer call() throws InterruptedException {
    String id = Report.newId();
    RunLog log = Logging.start(id, requireNonNull(file), logging.format(), plugins.isVerbose());
    RunRecorder recorder = RunRecorder.start(System.getenv(), id, file, jobName, log::notice);
    log.copyTo(recorder.log());
    try {
      return run(id, log, recorder);
    } catch (RefusedException | ParameterException e) {
      recorder.refused(e.getMessage(), null);
      throw e;
    } catch (RuntimeException | Error e) {
      recorder.stopped(Report.Status.FAILED, RunFailure.of(e).message());
      throw e;
    } finally {
      recorder.close();
    }
  }

  private int run(String id, RunLog log, RunRecorder recorder) throws InterruptedException {
    MetricsFile metrics = new MetricsFile(metricsPath, requireNonNull(file));
    List<RefusedException> unusable = new ArrayList<>();
    try (SignalGuard guard =
            new SignalGuard(
                (status, message) -> {
                  recorder.stopped(status, message);
                  metrics.writeUnstarted(status, message);
                });
        PluginFolders folders = plugins.usableFolders(unusable);
        EngineOptions.Spark spark = engines.spark(plugins, folders)) {
      Options options = engines.pick(metrics.reservedIn(options()), spark);
      for (RefusedException refusal : unusable) {
        options.refuse(refusal, false);
      }
      log.mask(options.runId(id).onWait(log::waiting).secrets());
      log.count(recorder.follow(options));
      Resumption resumption = resumption(recorder);
      Engine engine = new Engine(folders);
      Job job;
      try {
        job = engine.open(file, options.resume(resumption == null ? List.of() : resumption.read()));
      } catch (RefusedWorkflow refused) {
        Result handled =
            guard.run(() -> refused.runHandlers(recorder.around(log.workflowListener())));
        recorder.refused(
            handled.failure().map(RunFailure::message).orElse(refused.getMessage()), handled);
        show(handled, log);
        metrics.write(handled, folders);
        return Main.REFUSED;
      }
      engines.checkUsed(job, options);
      if (lastCheck != null) {
        lastCheck.accept(options);
      }
      recorder.planned(job, engine.isForeign(file));
      SavedInputs saved = new SavedInputs(file, options.environmentInForce().orElse(""), job);
      if (from != null) {
        saved.restore();
      }
      Result result =
          guard.run(
              () -> {
                if (resumption != null) {
                  resumption.take(id);
                }
                return watch(job, log, recorder);
              });
      if (!RunRecorder.isUnstarted(result)) {
        saved.update(result);
      } else if (resumption != null) {
        // What the last failure has left still holds.
        resumption.putBack();
      }
      // The record comes first: after a signal, the process does not wait long for the rest.
      String advice = end(id, result, options, recorder);
      show(result, log);
      if (advice != null) {
        log.restart(advice);
      }
      metrics.write(result, folders);
      return result.succeeded() ? Main.SUCCEEDED : Main.FAILED;
    } catch (RefusedException | ParameterException e) {
      metrics.writeUnstarted(Report.Status.FAILED, e.getMessage());
      throw e;
    }
  }

  private @Nullable Resumption resumption(RunRecorder recorder) {
    CommandLine line = requireNonNull(command).commandLine();
    if (resume == null) {
      return null;
    } else if (from == null) {
      throw new ParameterException(line, "--resume goes with --from");
    }
    Resumption resumption = new Resumption(resume, line);
    recorder.continues(resume);
    return resumption;
  }

  private Options options() {
    Options options = pipeline.optionsForRun();
    if (given != null) {
      given.forEach(options::parameter);
    }
    values.forEach(
        (key, value) -> {
          String[] parts = key.split("@", 2);
          Path base =
              parts.length == 2 ? Path.of(parts[1]) : Document.folderOf(requireNonNull(file));
          options.set(parts[0], new Argument(value, base).from(originOf(parts[0], value)));
        });
    CommandLine line = requireNonNull(command).commandLine();
    if (from != null
        && line.getParseResult().originalArgs().stream()
            .anyMatch(word -> word.endsWith("=" + Secret.MASK))) {
      throw new ParameterException(line, "put the secret back in place of " + Secret.MASK);
    }
    try {
      if (lockWait != null) {
        options.lockWait(ScalarKind.duration(lockWait));
      }
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          line, "--lock-wait takes a time such as 30s, 10m or 2h, not " + lockWait, e);
    }
    return from == null ? options : options.from(from);
  }

  private Origin originOf(String name, String value) {
    Pattern option = Pattern.compile(Pattern.quote(name) + "(?::(\\d{1,9})-(\\d{1,9}))?");
    Origin origin = Origin.WRITTEN;
    int at = 0;
    for (Matcher part : data.stream().map(option::matcher).filter(Matcher::matches).toList()) {
      int start = part.group(1) == null ? 0 : Integer.parseInt(part.group(1));
      int end = part.group(1) == null ? value.length() : Integer.parseInt(part.group(2));
      if (start < at || end < start || end > value.length()) {
        throw new ParameterException(
            requireNonNull(command).commandLine(),
            "--data " + part.group() + " does not fit the value that --set gives");
      }
      origin = origin.and(Origin.ofData(value.substring(start, end), false), start);
      at = end;
    }
    // What was masked has come back as plain text, and a second failure must not print it.
    return origin.withSecret(value);
  }

  private static Result watch(Job job, RunLog log, RunRecorder recorder) {
    if (job instanceof Pipeline planned) {
      Pipeline current = planned.inTurn();
      current.notices().forEach(log::notice);
      return current.start().await(log.pipelineListener());
    }
    job.notices().forEach(log::notice);
    return job instanceof Workflow workflow
        ? workflow.run(recorder.around(log.workflowListener()))
        : job.run();
  }

  /** Records the end, and returns how to start again, if that can be done. */
  private @Nullable String end(String id, Result result, Options options, RunRecorder recorder) {
    if (!(result instanceof WorkflowReport report) || report.restart().isEmpty() || given != null) {
      recorder.ended(result);
      return null;
    }
    RestartCommand restart =
        new RestartCommand(
            report,
            requireNonNull(command).commandLine().getParseResult(),
            Document.folderOf(requireNonNull(file)),
            options);
    List<String> done = report.checkpoint().entries();
    boolean offered = recorder.offer(restart.plan(), done);
    recorder.ended(result);
    boolean saved = offered || (!done.isEmpty() && SavedCheckpoint.saveInCache(id, done));
    return restart.advice(saved ? id : null, offered && recorder.isRecorded());
  }

  private static void show(Result result, RunLog log) {
    log.summary(result);
    result.failure().ifPresent(log::failure);
  }
}
