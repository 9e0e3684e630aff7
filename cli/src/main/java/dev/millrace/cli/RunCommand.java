package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.cli.display.Progress;
import dev.millrace.cli.display.Summary;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.Pipeline;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.yaml.RefusedException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run a pipeline.")
final class RunCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "A pipeline file.")
  private @Nullable Path file;

  @Option(
      names = "--metrics",
      paramLabel = "FILE",
      description = "Write the metrics as JSON, also if the run fails.")
  private @Nullable String metricsPath;

  @Mixin private PipelineOptions pipeline = new PipelineOptions();
  @Mixin private PluginOptions plugins = new PluginOptions();

  @Override
  public Integer call() {
    Options options = pipeline.options();
    MetricsFile metrics = MetricsFile.at(metricsPath);
    try (Engine engine = plugins.engine()) {
      return run(engine.plan(requireNonNull(file), options), metrics);
    } catch (RefusedException e) {
      metrics.write(Report.refused(String.valueOf(e.getMessage())));
      throw e;
    }
  }

  private int run(Pipeline planned, MetricsFile metrics) {
    planned.notices().forEach(System.err::println);
    try (SignalGuard guard = new SignalGuard()) {
      Report report = Progress.of(planned, System.err).watch(guard.start(planned));
      System.err.print(Summary.of(report));
      report.failure().ifPresent(this::printTrace);
      return metrics.write(report) && report.succeeded() ? Main.SUCCEEDED : Main.FAILED;
    }
  }

  private void printTrace(RunFailure failure) {
    Throwable cause = failure.cause();
    if (plugins.verbose && cause != null) {
      cause.printStackTrace(System.err);
    } else if (failure.unexpected()) {
      System.err.println("This looks like a fault in a plugin; --verbose shows its stack trace.");
    }
  }
}
