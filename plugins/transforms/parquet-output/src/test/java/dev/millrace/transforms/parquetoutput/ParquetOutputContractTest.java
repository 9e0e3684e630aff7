package dev.millrace.transforms.parquetoutput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import dev.millrace.testkit.Trial;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class ParquetOutputContractTest extends TransformContract {
  @TempDir static Path folder;

  @Override
  protected List<Case> cases() {
    Rows rows =
        Rows.of("id: integer, note: text, price: decimal")
            .row(1, "a", "1.50")
            .row(2, "", "-3")
            .row(3, null, null);
    return List.of(
        Case.of(new ParquetOutput(), "{file: out/new.parquet}")
            .given(rows)
            .expect(rows)
            .expectFile("out/new.parquet", plainRun(rows)));
  }

  /** Every replay must write what a plain run does. */
  private static String plainRun(Rows rows) {
    new Trial(folder)
        .given("in", rows)
        .run("out: {type: parquet-output, from: in, with: {file: a.parquet}}")
        .succeeded();
    try {
      return new String(Files.readAllBytes(folder.resolve("a.parquet")), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
