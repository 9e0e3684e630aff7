package dev.millrace.actions.foreach;

import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import java.util.List;

class ForEachContractTest extends ActionContract {
  private static ActionCase running(String child) {
    return ActionCase.of(new ForEachAction(), "{rows: list, file: child.yaml}")
        .givenFile(
            "list.yaml",
            """
            transforms:
              rows: {type: grid, with: {fields: {name: text}, rows: [[a], [é], [c]]}}
              out: {type: rows-output, from: rows}
            """)
        .after("list: {type: pipeline, with: {file: list.yaml}}")
        .givenFile("child.yaml", "transforms:\n  in: {type: rows-input}\n  then: " + child);
  }

  @Override
  protected List<ActionCase> cases() {
    String write =
        "{type: csv-output, from: in, with: {file: all.csv, append: true, encoding: %s}}";
    return List.of(
        running(write.formatted("UTF-8")).expectFile("all.csv", "name\na\né\nc\n"),
        running(write.formatted("US-ASCII"))
            .expectFile("all.csv", "name\na\n")
            .expectFailure("row 2: "),
        running("{type: delay, from: in, with: {per-row: 1h}}").expectToWait());
  }
}
