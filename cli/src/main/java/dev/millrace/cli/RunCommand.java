package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.cli.display.Progress;
import dev.millrace.cli.display.Summary;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Pipeline;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.yaml.RefusedException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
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
  public Integer call() throws InterruptedException {
    MetricsFile metrics = MetricsFile.at(metricsPath, requireNonNull(file));
    try (SignalGuard guard =
            new SignalGuard(() -> metrics.writeUnstarted(Report.Status.CANCELLED, null));
        Engine engine = plugins.engine()) {
      Pipeline planned = engine.plan(file, metrics.reservedIn(pipeline.options()));
      planned.notices().forEach(System.err::println);
      Report report = Progress.of(planned, System.err).watch(guard.start(planned));
      System.err.print(Summary.of(report));
      report.failure().ifPresent(plugins::explain);
      return metrics.write(report) && report.succeeded() ? Main.SUCCEEDED : Main.FAILED;
    } catch (RefusedException | ParameterException e) {
      metrics.writeUnstarted(Report.Status.FAILED, e.getMessage());
      throw e;
    }
  }
}
