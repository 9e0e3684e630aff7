package dev.millrace.hop.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The hops that a transform names: its targets, and its error hop. */
class TargetsTest {
  @TempDir Path folder;

  private HopTrial numbers() {
    return new HopTrial(folder).grid("g", "id: Integer", "1", "2", "2");
  }

  private HopTrial filtered(String targets) {
    return numbers()
        .then(
            "f",
            "FilterRows",
            targets + " compare{condition{leftvalue=id function='IS NOT NULL'}}");
  }

  @Test
  void aTargetInCopiesGetsEachRowOnce() {
    HopTrial trial = filtered("distribute=N send_true_to=yes").then("yes", "Dummy", "copies=2");

    assertThat(trial.rows("yes")).containsExactly("id: integer", "1", "2", "2");
  }

  @Test
  void aTargetIsFoundInAnyCase() {
    HopTrial trial =
        filtered("send_true_to=YES send_false_to=NO")
            .then("yes", "Dummy", "")
            .add("no", "Dummy", "")
            .hop("f", "no");

    assertThat(trial.rows("yes")).hasSize(4);
    assertThat(trial.rows("no")).containsExactly("id: integer");
  }

  @Test
  void anErrorHopInCopiesGetsEachRowOnce() {
    HopTrial trial =
        numbers()
            .then("u", "UniqueRowsByHashSet", "distribute=N reject_duplicate_row=Y")
            .then("twice", "Dummy", "copies=2")
            .handling("u", "twice", "");

    assertThat(trial.rows("twice")).containsExactly("id: integer", "2");
  }
}
