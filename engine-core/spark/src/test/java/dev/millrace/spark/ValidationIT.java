package dev.millrace.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidationIT {
  private static final String ORDERS = "orders: {type: csv-input, with: {file: orders.csv}}\n";

  @TempDir Path folder;

  @BeforeEach
  void writeInput() throws IOException {
    Orders.write(folder, 1500);
  }

  @Test
  void aPercentageIsOfTheRowsOfAllTasks() throws IOException {
    String pipeline =
        ORDERS
            + """
            check: {type: validate, from: orders, max-errors: MOST, with: {rules: {late: order_id not between 101 and 115}}}
            bad: {type: csv-output, from: check.errors, with: {file: "${OUT}/bad.csv"}}
            """;

    assertThat(
            new Both(folder)
                .pipeline(pipeline.replace("MOST", "1%"))
                .agree()
                .transform("check")
                .copies())
        .hasSizeGreaterThan(1);
    assertThat(
            new Both(folder)
                .pipeline(pipeline.replace("MOST", "0.99%"))
                .onSpark()
                .failure()
                .orElseThrow()
                .message())
        .contains("0.99%: 15 of 1500. By cause: 15 like rule \"late\"");
  }

  @Test
  void aRowCountsAsWrittenForTheReaderOfErrorsAndForThatOfRejects() throws IOException {
    String pipeline =
        """
        check: {type: validate, from: orders, with: {rules: {late: order_id not between 101 and 115}}}
        good: {type: csv-output, from: check, with: {file: "${OUT}/good.csv"}}
        bad: {type: csv-output, from: check.errors, with: {file: "${OUT}/bad.csv"}}
        causes: {type: select, from: check.rejects, with: {fields: [cause]}}
        log: {type: csv-output, from: causes, with: {file: "${OUT}/rejects.csv"}}
        """;

    assertThat(new Both(folder).pipeline(ORDERS + pipeline).agree().transform("check").written())
        .isEqualTo(1485 + 2 * 15);
  }

  @Test
  void keysAreUniqueAcrossTasksAndTheirRejectsComeInOrder() throws IOException {
    Both both =
        new Both(folder)
            .pipeline(
                ORDERS
                    + """
                    keyed: {type: calculate, from: orders, with: {fields: {a: order_id % 1400, b: order_id % 1300}}}
                    one: {type: validate, from: keyed, with: {unique: a}}
                    two: {type: validate, from: one, with: {unique: [[a], [b]], min-rows: 1300}}
                    good: {type: csv-output, from: two, with: {file: "${OUT}/good.csv"}}
                    bad: {type: select, from: [two.errors, orders.errors, one.errors], with: {fields: [transform, cause, row]}}
                    write: {type: csv-output, from: bad, with: {file: "${OUT}/bad.csv"}}
                    """);

    both.agree();
    assertThat(Files.readAllLines(folder.resolve("spark/bad.csv"))).hasSize(201);
  }
}
