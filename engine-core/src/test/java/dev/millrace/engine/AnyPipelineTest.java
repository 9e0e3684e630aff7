package dev.millrace.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.run.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class AnyPipelineTest {
  @Property(tries = 250, seed = "1", shrinking = ShrinkingMode.OFF)
  void anyShapeWithAnyCopiesBatchesAndQueuesGivesTheRowsOfASingleCopy(@ForAll Random random)
      throws IOException {
    boolean readErrors = random.nextInt(4) > 0;
    Path folder = Files.createTempDirectory("pipeline");
    RandomPipeline pipeline = new RandomPipeline(random, readErrors);
    String yaml = pipeline.yaml();
    Workbench bench = new Workbench(folder);
    bench.options.batchRows(List.of(1, 2, 7, 64, 8192).get(random.nextInt(5)));
    bench.options.batchBytes(List.of(64, 1024, 1 << 19).get(random.nextInt(3)));
    bench.options.queueBatches(List.of(1, 2, 16).get(random.nextInt(3)));

    Run run = bench.plan(yaml).start();
    Report report = run.await(Duration.ofMinutes(1));
    run.cancel();

    if (!readErrors && report.failure().isPresent()) {
      assertThat(report.failure().get().message())
          .as(yaml)
          .matches(".* failed: row \\d+: bad \\d+");
    } else {
      assertThat(report.failure()).as(yaml).isEmpty();
      assertThat(report.status()).as(yaml).isEqualTo(Report.Status.SUCCEEDED);
      pipeline.expected.forEach(
          (name, rows) -> assertThat(bench.rows(name)).as("%s of%n%s", name, yaml).isEqualTo(rows));
    }
    assertThat(folder.toFile().list()).containsExactly("p.yaml");
    Files.delete(folder.resolve("p.yaml"));
    Files.delete(folder);
  }
}
