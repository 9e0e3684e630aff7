package dev.millrace.cli;

import dev.millrace.cli.tests.JunitXml;
import dev.millrace.cli.tests.TestFile;
import dev.millrace.cli.tests.TestResult;
import dev.millrace.engine.Engine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run tests of pipelines: given rows, expected rows, and no output written.")
final class TestCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "PATH",
      description =
          "Test files, or folders to search for *.test.yaml. The default is the working directory.")
  private List<Path> paths = new ArrayList<>();

  @Option(names = "--junit", paramLabel = "FILE", description = "Write the results as JUnit XML.")
  private @Nullable String junit;

  @Mixin private PipelineOptions pipeline = new PipelineOptions();
  @Mixin private PluginOptions plugins = new PluginOptions();

  @Override
  public Integer call() {
    List<Path> files = TestFile.findIn(paths.isEmpty() ? List.of(Path.of("")) : paths);
    ReportFile report = ReportFile.at("--junit", junit, files);
    List<TestResult> results = new ArrayList<>();
    try (Engine engine = plugins.engine()) {
      for (Path file : files) {
        TestFile.run(
            file,
            engine,
            pipeline::options,
            result -> {
              results.add(result);
              Main.OUT.print(result);
            });
      }
    }
    Main.OUT.println(TestResult.summary(results));
    boolean written = report.write(() -> JunitXml.of(results));
    TestResult.Verdict worst = Collections.max(results.stream().map(TestResult::verdict).toList());
    return switch (worst) {
      case PASSED -> written ? Main.SUCCEEDED : Main.FAILED;
      case FAILED -> Main.FAILED;
      case REFUSED -> Main.REFUSED;
    };
  }
}
