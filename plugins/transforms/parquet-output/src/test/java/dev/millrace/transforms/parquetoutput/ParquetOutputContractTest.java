package dev.millrace.transforms.parquetoutput;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class ParquetOutputContractTest extends TransformContract {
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
            .expectFile("out/new.parquet"));
  }
}
