package dev.millrace.transforms.append;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AppendTest {
  @Test
  void twoBranchesOfOneSourceFollowEachOtherInTheOrderOfFrom(@TempDir Path folder) {
    Rows rows = Rows.of("n: integer");
    LongStream.range(0, 1000).forEach(rows::row);

    Outcome outcome =
        new Trial(folder)
            .given("in", rows)
            .batchRows(4)
            .queueBatches(1)
            .run(
                """
                even: {type: append, from: in}
                odd: {type: append, from: in}
                both: {type: append, from: [odd, even], copies: 3}
                """,
                "both");

    assertThat(outcome.rows("both").column("n"))
        .isEqualTo(
            LongStream.range(0, 1000).mapToObj(n -> n < 500 ? 2 * n + 1 : 2 * (n - 500)).toList());
  }
}
