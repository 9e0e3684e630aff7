package dev.millrace.transforms.csvinput;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class CsvInputContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    StringBuilder many = new StringBuilder("id,note\n");
    Rows rows = Rows.of("id: integer, note: text");
    for (int id = 0; id < 5000; id++) {
      many.append(id).append(",\"a\nb\"\n");
      rows.row(id, "a\nb");
    }
    return List.of(
        Case.of(new CsvInput(), "{file: in.csv}").givenFile("in.csv", many.toString()).expect(rows),
        Case.of(new CsvInput(), "{file: in.csv, fields: {id: integer}}")
            .givenFile("in.csv", "id,note\n1,a\nx,b\n3,c\n")
            .expect(Rows.of("id: integer").row(1).row(3))
            .expect(
                "errors",
                Rows.of("file: text, line: integer, text: text, error: text")
                    .row("in.csv", 3, "x,b", "field \"id\": \"x\" is not an integer")));
  }
}
