package dev.millrace.transforms.csvinput;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file named in.csv, and a csv-input that reads it. */
record Sample(Path folder, String settings) {
  /** For properties, which get no temporary folder, and read only standard input. */
  static final Path SCRATCH = Path.of("target");

  static Sample of(Path folder, String content, String settings) throws IOException {
    return of(folder, content.getBytes(UTF_8), settings);
  }

  static Sample of(Path folder, byte[] content, String settings) throws IOException {
    Files.write(folder.resolve("in.csv"), content);
    return new Sample(folder, settings);
  }

  /** Returns the rows, which must be the same in one split and in the smallest. */
  Rows rows() {
    Rows whole = run(1 << 20, 1, "read").rows("read");
    assertThat(run(1, 3, "read").rows("read")).isEqualTo(whole);
    return whole;
  }

  /** Returns why the run failed, which must be the same in one split and in the smallest. */
  String failure() {
    String whole = run(1 << 20, 1, "read").failure();
    assertThat(run(1, 3, "read").failure()).contains(whole.substring(whole.indexOf("in.csv")));
    return whole;
  }

  String refusal() {
    return new Trial(folder).refusal(transform(1));
  }

  Outcome run(int batchBytes, int copies, String... outputs) {
    return new Trial(folder).batchBytes(batchBytes).run(transform(copies), outputs);
  }

  private String transform(int copies) {
    return "read: {type: csv-input, copies: %d, with: {file: in.csv%s}}"
        .formatted(copies, settings.isEmpty() ? "" : ", " + settings);
  }
}
