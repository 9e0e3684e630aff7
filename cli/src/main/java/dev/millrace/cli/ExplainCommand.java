package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.Engine;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Print a pipeline's fields, copies and additions, or a workflow's routes.")
final class ExplainCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "A pipeline or workflow file.")
  private @Nullable Path file;

  @Mixin private PipelineOptions pipeline = new PipelineOptions();
  @Mixin private PluginOptions plugins = new PluginOptions();

  @Override
  public Integer call() {
    try (Engine engine = plugins.engine()) {
      Main.OUT.print(engine.open(requireNonNull(file), pipeline.options()).explain());
    }
    return Main.SUCCEEDED;
  }
}
