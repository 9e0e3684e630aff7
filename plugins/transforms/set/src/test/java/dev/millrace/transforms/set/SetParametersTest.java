package dev.millrace.transforms.set;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import dev.millrace.testkit.Trial;
import dev.millrace.testkit.WorkflowTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SetParametersTest extends TransformContract {
  @TempDir Path folder;

  @Override
  protected List<Case> cases() {
    Rows row = Rows.of("day: date").row("2024-03-10");
    return List.of(Case.of(new SetParameters(), "parameters: {DAY: day}").given(row).expect(row));
  }

  private void pipeline(String name, String rows) throws IOException {
    Files.writeString(
        folder.resolve(name),
        """
        transforms:
          rows: {type: grid, with: {fields: {at: timestamp, price: decimal}, rows: %s}}
          set: {type: set, from: rows, with: {parameters: {AT: at, PRICE: price}}}
        """
            .formatted(rows));
  }

  private List<String> valuesAfter(String rows) throws IOException {
    pipeline("first.yaml", "[[2024-03-10T02:30:00, 12.50]]");
    pipeline("second.yaml", rows);
    WorkflowTrial trial = new WorkflowTrial(folder);
    trial.succeed(
        """
        first: {type: pipeline, with: {file: first.yaml}}
        second: {type: pipeline, with: {file: second.yaml}}
        note: {type: note, with: {text: "${AT} ${PRICE}"}}
        """);
    return trial.notes();
  }

  @Test
  void laterActionsGetTheValuesAsText() throws IOException {
    assertThat(valuesAfter("[[2025-01-01T00:00:00, 1.0]]"))
        .containsExactly("2025-01-01T00:00:00 1.0");
  }

  @Test
  void noRowOrANullLeavesAParameterAsItIs() throws IOException {
    assertThat(valuesAfter("[]")).containsExactly("2024-03-10T02:30:00 12.50");
    assertThat(valuesAfter("[[null, 7]]")).containsExactly("2024-03-10T02:30:00 7");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aSecondRowIsAnError(int batchRows) {
    Trial trial =
        new Trial(folder).batchRows(batchRows).given("rows", Rows.of("id: integer").row(1).row(1));
    assertThat(trial.run("set: {type: set, from: rows, with: {parameters: {ID: id}}}").failure())
        .contains("more than one row", "group or limit");
  }

  @Test
  void mistakesAreRefused() {
    Trial trial = new Trial(folder).given("rows", Rows.of("day: date"));
    String set = "set: {type: set, from: rows, with: {parameters: %s}}\n";
    assertThat(trial.refusal(set.formatted("{DAY: dya}"))).contains("did you mean \"day\"?");
    assertThat(trial.refusal(set.formatted("{}"))).contains("parameters is empty");
    assertThat(trial.refusal(set.formatted("{'a b': day}"))).contains("cannot name a parameter");
    assertThat(trial.refusal(set.formatted("{DAY: day}, keep: true")))
        .contains("state: state.yaml");
    assertThat(
            trial.refusal(
                set.formatted("{DAY: day}")
                    + "again: {type: set, from: set, with: {parameters: {DAY: day}}}"))
        .contains("sets DAY too");
  }
}
