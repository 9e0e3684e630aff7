package dev.millrace.actions.success;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.run.Failure;
import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import dev.millrace.testkit.WorkflowTrial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuccessTest extends ActionContract {
  @TempDir Path folder;

  @Override
  protected List<ActionCase> cases() {
    return List.of(
        ActionCase.of(new Success(), "{}"),
        ActionCase.of(new Success(), "message: Nothing today").expectMessage("Nothing today"));
  }

  @Test
  void forgivesTheFailureThatLedToIt() {
    WorkflowTrial trial = new WorkflowTrial(folder).type("break", new Break());
    trial.succeed(
        """
        load: {type: break, on-failure: fine}
        skipped: {type: note, with: {text: skipped}}
        fine: {type: success}
        after: {type: note, with: {text: after}}
        """);
    assertThat(trial.notes()).containsExactly("after");
  }

  private static final class Break implements Action<Break.Settings> {
    record Settings() {}

    @Override
    public ActionPlan plan(Settings settings, ActionPlanning planning) {
      return ActionPlan.of(
          context -> {
            throw new Failure("broken");
          });
    }
  }
}
