package dev.millrace.actions.wait;

import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import java.util.List;

class WaitTest extends ActionContract {
  @Override
  protected List<ActionCase> cases() {
    return List.of(
        ActionCase.of(new Wait(), "for: 1ms"), ActionCase.of(new Wait(), "for: 1h").expectToWait());
  }
}
