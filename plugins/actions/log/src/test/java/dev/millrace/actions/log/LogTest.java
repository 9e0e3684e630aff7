package dev.millrace.actions.log;

import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import java.util.List;

class LogTest extends ActionContract {
  @Override
  protected List<ActionCase> cases() {
    return List.of(
        ActionCase.of(new Log(), "message: Loaded").expectMessage("Loaded"),
        ActionCase.of(new Log(), "message: '100% {} %s $${X}'").expectMessage("100% {} %s ${X}"));
  }
}
