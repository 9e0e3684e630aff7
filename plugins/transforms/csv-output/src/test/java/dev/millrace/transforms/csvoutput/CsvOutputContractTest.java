package dev.millrace.transforms.csvoutput;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class CsvOutputContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows rows = Rows.of("id: integer, note: text").row(1, "a,b").row(2, "").row(3, null);
    String lines = "1,\"a,b\"\n2,\"\"\n3,\n";
    return List.of(
        Case.of(new CsvOutput(), "{file: out/new.csv}")
            .given(rows)
            .expect(rows)
            .expectFile("out/new.csv", "id,note\n" + lines),
        Case.of(new CsvOutput(), "{file: old.csv, append: true}")
            .givenFile("old.csv", "id,note\n0,x\n")
            .given(rows)
            .expectFile("old.csv", "id,note\n0,x\n" + lines));
  }
}
