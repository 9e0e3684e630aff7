package com.example.shout;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.util.List;

class ShoutTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(new Shout(), "{field: name, into: loud}")
            .given(Rows.of("id: integer, name: text").row(1, "Ada").row(2, null))
            .expect(
                Rows.of("id: integer, name: text, loud: text")
                    .row(1, "Ada", "ADA!")
                    .row(2, null, null)));
  }
}
