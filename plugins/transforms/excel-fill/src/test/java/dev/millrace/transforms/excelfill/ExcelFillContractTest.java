package dev.millrace.transforms.excelfill;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class ExcelFillContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows rows = Rows.of("id: integer, name: text").row(1, "a").row(2, "b");
    return List.of(
        Case.of(new ExcelFill(), "{file: out.xlsx, start: B2}")
            .given(rows)
            .expect(rows)
            .expectFile("out.xlsx"));
  }
}
