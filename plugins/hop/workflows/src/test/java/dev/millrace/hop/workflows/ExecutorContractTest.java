package dev.millrace.hop.workflows;

import dev.millrace.hop.workflows.transforms.Executor;
import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class ExecutorContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows rows = Rows.of("key: text").row("a").row("a").row("b");
    return List.of(
        Case.of(new Executor(), "{file: count.yaml, size: 0, results: {n: integer}}")
            .givenFile(
                "count.yaml",
                """
            transforms:
              in: {type: rows-input}
              count: {type: group, from: in, with: {aggregates: {rows: count(*)}}}
              out: {type: rows-output, from: count}
            """)
            .given(rows)
            .expect(rows)
            .expect("results", Rows.of("n: integer").row(3)));
  }
}
