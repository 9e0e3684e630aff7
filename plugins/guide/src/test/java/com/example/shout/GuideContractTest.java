package com.example.shout;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.time.LocalDate;
import java.util.List;

class GuideContractTest extends TransformContract {
  @Override
  protected List<Case> cases() {
    Rows days = Rows.of("day: date");
    LocalDate.of(2023, 1, 1).datesUntil(LocalDate.of(2026, 1, 1)).forEach(days::row);
    return List.of(
        Case.of(new CountPerKey(), "{by: [shop], into: n}")
            .given(Rows.of("shop: text").row("a").row("b").row("a"))
            .expect(Rows.of("shop: text, n: integer").row("a", 1).row("b", 1).row("a", 2)),
        Case.of(new Days(), "{from: 2023, to: 2025}").expect(days),
        Case.of(new LinesOutput(), "{file: out.txt, field: day}")
            .given(Rows.of("day: date").row("2024-02-29").row("2024-03-01"))
            .expectFile("out.txt", "2024-02-29\n2024-03-01\n"));
  }
}
