package dev.millrace.transforms.pipeline;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class PipelinePartContractTest extends TransformContract {
  private static final Rows IDS = Rows.of("id: integer").row(3).row(1).row(2);

  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(new PipelinePart(), "{file: times.yaml, parameters: {BY: 10}}")
            .givenFile("times.yaml", PartsTest.TIMES)
            .given(IDS)
            .expect(Rows.of("id: integer").row(30).row(10).row(20)),
        Case.of(new PipelinePart(), "file: parts/rank.yaml")
            .givenFile(
                "parts/rank.yaml",
                """
                transforms:
                  in: {type: rows-input}
                  rank: {type: sequence, from: in, with: {field: rank}}
                  write: {type: csv-output, from: rank, with: {file: ranks.csv}}
                  out: {type: rows-output, from: write}
                """)
            .given(IDS)
            .expect(Rows.of("id: integer, rank: integer").row(3, 1).row(1, 2).row(2, 3))
            .expectFile("parts/ranks.csv", "id,rank\n3,1\n1,2\n2,3\n"),
        Case.of(new PipelinePart(), "file: source.yaml")
            .givenFile("source.yaml", PartsTest.SOURCE)
            .expect(Rows.of("id: integer").row(7).row(8)));
  }
}
