package dev.millrace.transforms.exceloutput;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class ExcelOutputContractTest extends TransformContract {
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
            .expectFile("out.xlsx"));
  }
}
