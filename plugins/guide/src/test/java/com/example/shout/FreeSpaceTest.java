package com.example.shout;

import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import java.util.List;

class FreeSpaceTest extends ActionContract {
  @Override
  protected List<ActionCase> cases() {
    return List.of(
        ActionCase.of(new FreeSpace(), "{folder: ., megabytes: 0}"),
        ActionCase.of(new FreeSpace(), "{folder: ., megabytes: 1000000000000000}")
            .expectFalse("MB are free"));
  }
}
