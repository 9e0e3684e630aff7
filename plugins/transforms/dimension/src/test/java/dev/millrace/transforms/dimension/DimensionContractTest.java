package dev.millrace.transforms.dimension;

import dev.millrace.fixtures.Product;
import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class DimensionContractTest extends TransformContract {
  @TempDir Path folder;

  /** Replays share the table, so the case is one that finds the same versions each time. */
  @Override
  protected List<Case> cases() {
    String database =
        Product.SQLITE
            .create(folder)
            .execute(
                "create table d (id bigint, code text, city text, valid_from date, valid_to date)")
            .settings();
    LocalDate first = LocalDate.of(2024, 1, 1);
    LocalDate second = first.plusDays(1);
    String fields = "code: text, city: text, day: date";
    return List.of(
        Case.of(
                new Dimension(),
                "{"
                    + database
                    + ", table: d, keys: {code: code}, overwrite: {city: city}, at: day, beginning: 0001-01-01}")
            .given(
                Rows.of(fields)
                    .row("a", "Oslo", first)
                    .row("b", null, first)
                    .row("a", "Rome", second)
                    .row("b", null, second))
            .expect(
                Rows.of(fields + ", id: integer")
                    .row("a", "Oslo", first, 1)
                    .row("b", null, first, 2)
                    .row("a", "Rome", second, 1)
                    .row("b", null, second, 2)));
  }
}
