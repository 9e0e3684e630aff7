package dev.millrace.transforms.exceloutput;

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

class ExcelOutputContractTest extends TransformContract {
  @TempDir Path folder;

  @Override
  protected List<Case> cases() {
    Rows rows =
        Rows.of("id: integer, day: date, note: text")
            .row(1, "2024-03-01", "a")
            .row(2, null, "=1+1");
    return List.of(
        Case.of(new ExcelOutput(), "{file: out.xlsx}")
            .given(rows)
            .expect(rows)
            .expectFile("out.xlsx", plainlyWritten(rows)));
  }

  /** Every replay must give the file that a plain run gives. */
  private String plainlyWritten(Rows rows) {
    new Trial(folder)
        .given("in", rows)
        .run("write: {type: excel-output, from: in, with: {file: out.xlsx}}")
        .succeeded();
    try {
      return new String(Files.readAllBytes(folder.resolve("out.xlsx")), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
