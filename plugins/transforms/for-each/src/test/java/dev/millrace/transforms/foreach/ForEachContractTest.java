package dev.millrace.transforms.foreach;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class ForEachContractTest extends TransformContract {
  private static final Rows SALES =
      Rows.of("region: text, amount: integer").row("north", 1).row("south", 2).row("north", 3);

  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(new ForEach(), "{file: tag.yaml, results: {tag: text, amount: integer}}")
            .givenFile("tag.yaml", ForEachTest.TAG)
            .given(SALES)
            .expect(SALES)
            .expect(
                "results",
                Rows.of("tag: text, amount: integer")
                    .row("north", 1)
                    .row("south", 2)
                    .row("north", 3)),
        Case.of(new ForEach(), "{file: write.yaml, by: region}")
            .givenFile("write.yaml", ForEachTest.WRITE)
            .given(SALES)
            .expect(
                Rows.of("region: text, amount: integer")
                    .row("north", 1)
                    .row("north", 3)
                    .row("south", 2))
            .expectFile("north.csv", "region,amount\nnorth,1\nnorth,3\n")
            .expectFile("south.csv", "region,amount\nsouth,2\n"));
  }
}
