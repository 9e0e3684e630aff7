package dev.millrace.transforms.excelinput;

import static dev.millrace.transforms.excelinput.Book.row;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

class ExcelInputContractTest extends TransformContract {

  @Override
  protected List<Case> cases() {
    StringBuilder many = new StringBuilder(row("id", "note"));
    Rows rows = Rows.of("id: integer, note: text");
    for (int id = 0; id < 5000; id++) {
      many.append(row(id, "a"));
      rows.row(id, "a");
    }
    Book bad = Book.of(row("id", "note"), row(1, "a"), row("x", "b,c"), row(3));
    return List.of(
        Case.of(new ExcelInput(), "{file: many.xlsx}")
            .givenFile("many.xlsx", bytes(Book.of(many.toString())))
            .expect(rows),
        Case.of(new ExcelInput(), "{file: bad.xlsx, fields: {id: integer}}")
            .givenFile("bad.xlsx", bytes(bad))
            .expect(Rows.of("id: integer").row(1).row(3))
            .expect(
                "errors",
                Rows.of("file: text, line: integer, text: text, error: text")
                    .row(
                        "bad.xlsx",
                        3,
                        "x,\"b,c\"",
                        "field \"id\": \"x\" in A3 is not an integer")));
  }

  private static byte[] bytes(Book book) {
    try {
      return book.bytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
