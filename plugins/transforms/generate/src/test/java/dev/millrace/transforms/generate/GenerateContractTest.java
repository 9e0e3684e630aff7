package dev.millrace.transforms.generate;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;
import java.util.stream.IntStream;

class GenerateContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows rows = Rows.of("name: text, n: integer");
    IntStream.range(0, 20_000).forEach(i -> rows.row("a", 1));
    return List.of(Case.of(new Generate(), "{rows: 20000, fields: {name: a, n: 1}}").expect(rows));
  }
}
