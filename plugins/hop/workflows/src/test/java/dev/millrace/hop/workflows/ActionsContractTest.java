package dev.millrace.hop.workflows;

import dev.millrace.api.action.Action;
import dev.millrace.hop.workflows.actions.EachRow;
import dev.millrace.hop.workflows.actions.FirstRow;
import dev.millrace.hop.workflows.actions.LoadProperties;
import dev.millrace.hop.workflows.files.FileListing;
import dev.millrace.hop.workflows.files.RowTexts;
import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import java.util.List;

class ActionsContractTest extends ActionContract {
  private static ActionCase afterRows(Action<?> action, String settings) {
    return ActionCase.of(action, settings)
        .givenFile(
            "give.yaml",
            """
        transforms:
          rows: {type: grid, with: {fields: {ok: boolean}, rows: [[true], [false]]}}
          out: {type: rows-output, from: rows}
        """)
        .after("give: {type: pipeline, with: {file: give.yaml}}");
  }

  @Override
  protected List<ActionCase> cases() {
    return List.of(
        ActionCase.of(new FileListing(), "{add: [{file: in, pick: {names: .*}}], measure: size}")
            .givenFile("in/a.csv", "abc")
            .expectValue("HOP_MEASURE", "3"),
        afterRows(new RowTexts(), "parameter: F"),
        afterRows(new RowTexts(), "roles: [source, names]").expectFailure("need 2 fields"),
        afterRows(new FirstRow(), "{field: OK, parameter: P}").expectValue("P", "Y"),
        afterRows(new FirstRow(), "{field: id, parameter: P}").expectFailure("no field"),
        ActionCase.of(new FirstRow(), "{field: id, parameter: P}")
            .expectFailure("no earlier action"),
        afterRows(new EachRow(), "{file: set.yaml, fields: {OK: ok}}")
            .givenFile(
                "set.yaml",
                "actions: {a: {type: set, with: {parameters: {P: '${OK}'}, reach: parent}}}")
            .expectValue("P", "N"),
        afterRows(new EachRow(), "file: wait.yaml")
            .givenFile("wait.yaml", "actions: {a: {type: wait, with: {for: 1h}}}")
            .expectToWait(),
        ActionCase.of(new LoadProperties(), "file: none.properties")
            .expectFailure("there is no file"));
  }
}
