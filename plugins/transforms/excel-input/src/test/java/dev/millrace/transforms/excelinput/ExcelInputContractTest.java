package dev.millrace.transforms.excelinput;

import static dev.millrace.transforms.excelinput.Book.row;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class ExcelInputContractTest extends TransformContract {
  @TempDir static Path folder;

  @Override
  protected List<Case> cases() {
    StringBuilder many = new StringBuilder(row("id", "note"));
    Rows rows = Rows.of("id: integer, note: text");
    for (int id = 0; id < 5000; id++) {
      many.append(row(id, "a"));
      rows.row(id, "a");
    }
    Path bad = saved("bad.xlsx", Book.of(row("id", "note"), row(1, "a"), row("x", "b,c"), row(3)));
    return List.of(
        Case.of(new ExcelInput(), "{file: '" + saved("many.xlsx", Book.of(many.toString())) + "'}")
            .expect(rows),
        Case.of(new ExcelInput(), "{file: '" + bad + "', fields: {id: integer}}")
            .expect(Rows.of("id: integer").row(1).row(3))
            .expect(
                "errors",
                Rows.of("file: text, line: integer, text: text, error: text")
                    .row(
                        bad.toString(),
                        3,
                        "x,\"b,c\"",
                        "field \"id\": \"x\" in A3 is not an integer")));
  }

  private static Path saved(String name, Book book) {
    try {
      return Files.write(folder.resolve(name), book.bytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
