package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Lineage through the tables of servers, and through Hop's files. */
class ForeignLineageTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aServersTableIsFollowedAndOneWithOtherCapitalsOnlyPerhaps(Product product)
      throws IOException {
    TracedProject traced = TracedProject.in(folder);
    traced.project().write("in.csv", "id\n1\n");
    try (TestDatabase database = product.create(folder)) {
      database.execute("create table sales (id bigint)");
      traced.pipeline(
          "load.yaml",
          """
          read: {type: csv-input, with: {file: in.csv}}
          load: {type: table-output, from: read, with: {DB, table: sales, mode: replace}}"""
              .replace("DB", database.settings()));
      traced.pipeline(
          "report.yaml",
          """
          a: {type: table-input, with: {DB, table: sales}}
          b: {type: table-input, with: {DB, table: SALES}}
          same: {type: csv-output, from: a, with: {file: same.csv}}
          alike: {type: csv-output, from: b, with: {file: alike.csv}}"""
              .replace("DB", database.settings()));
      traced.workflow(
          "w.yaml",
          """
          load: {type: pipeline, with: {file: load.yaml}}
          report: {type: pipeline, with: {file: report.yaml}}""");

      assertThat(traced.about("w.yaml", "in.csv:id"))
          .contains("same.csv:id", "perhaps alike.csv:id")
          .doesNotContain("perhaps same.csv");
    }
  }

  @Test
  void aHopFileIsFollowedFromItsInputsColumns() throws IOException {
    TracedProject traced = TracedProject.in(folder);
    String here = traced.project().folder().toString();
    traced.project().write("orders.csv", "order_id\n");
    traced.project().write("customers.csv", "customer_id\n");
    traced
        .project()
        .write(
            "report.hpl",
            Files.readString(Path.of("../checks/benchmarks/workloads/report.hpl"))
                .replace("${DATA}", here)
                .replace("${OUT}", here));

    assertThat(traced.overview("report.hpl"))
        .contains(
            "region <- customers.csv:region", "revenue <- orders.csv:quantity, orders.csv:price")
        .doesNotContain("hidden");
    assertThat(traced.about("report.hpl", "customers.csv:name"))
        .contains("read by customers (csv-input) starts there");
  }
}
