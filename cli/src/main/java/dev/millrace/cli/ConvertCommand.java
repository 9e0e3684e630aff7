package dev.millrace.cli;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.foreign.Translated;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Print a Hop file as a Millrace file, or convert each in a folder to a .yaml beside it.")
final class ConvertCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PATH", description = "A .hpl or .hwf file, or a project's folder.")
  private Path path = Path.of("");

  @Option(
      names = "--connect",
      description = "Ask database servers for the columns that a file does not state.")
  private boolean connects;

  @Mixin private PipelineOptions pipeline = new PipelineOptions();
  @Mixin private PluginOptions plugins = new PluginOptions();

  @Override
  public Integer call() {
    Options options = pipeline.options();
    if (!connects) {
      options.lookOnlyAt(server -> false);
    }
    try (Engine engine = plugins.engine()) {
      if (Files.isDirectory(path)) {
        return new ForeignProject(path, engine, options).convert() ? Main.SUCCEEDED : Main.REFUSED;
      }
      Translated result = engine.convert(path, options, Map.of());
      result.translation().notices().forEach(System.err::println);
      Main.OUT.print(result.yaml());
      return Main.SUCCEEDED;
    }
  }
}
