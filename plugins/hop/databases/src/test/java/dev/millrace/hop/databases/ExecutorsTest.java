package dev.millrace.hop.databases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import dev.millrace.hop.fixtures.HopTrial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An executor's runs reach a database outside their pipeline's transaction. */
class ExecutorsTest extends DatabaseTrial {
  private static final String RUN =
      "filename=${HERE}/child.hpl group_size=1 executors_output_transform=done";
  private static final String COUNT = "connection=db sql='update tally set n = n + 1'";

  private HopTrial parent(Product product) {
    HopTrial parent =
        open(
            product,
            "create table tally (n integer)",
            "insert into tally values (0)",
            "create table log (id integer)");
    new HopTrial(folder).add("count", "ExecSql", COUNT).save("child.hpl");
    return parent.grid("in", "id: Integer", "1", "2", "3");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aLaterWriterLocksNothingThatTheRunsNeed(Product product) {
    parent(product)
        .then("run", "PipelineExecutor", RUN)
        .then("done", "ExecSql", COUNT + " execute_each_row=Y")
        .run();

    assertThat(database.query("select n from tally")).containsExactly("6");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void norDoesOneThatEmptiesTheirTableAtItsFirstRow(Product product) {
    parent(product)
        .then("run", "PipelineExecutor", RUN)
        .then(
            "done",
            "TableOutput",
            "connection=db table=tally truncate=Y only_when_have_rows=Y specify_fields=Y fields{field{column_name=n stream_name=id}}")
        .errors("done", "bad", "max_pct_errors=10")
        .run();

    assertThat(database.query("select n from tally order by n")).containsExactly("1", "2", "3");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void norDoesOneOnAnotherBranch(Product product) {
    parent(product)
        .then("run", "PipelineExecutor", RUN)
        .then("done", "Dummy", "")
        .grid("other", "id: Integer", "1", "2")
        .then("count", "ExecSql", COUNT + " execute_each_row=Y")
        .run();

    assertThat(database.query("select n from tally")).containsExactly("5");
  }

  @Test
  void oneThatWouldShutThemOutOfSqliteIsRefused() {
    assertThat(
            parent(Product.SQLITE)
                .then("run", "PipelineExecutor", RUN)
                .then("done", "TableOutput", "connection=db table=log")
                .refusal())
        .contains("done: writing to SQLite in a pipeline with an executor is not supported");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hop", "wait", "start", "truncate", "mapping"})
  void runsThatWouldMissAnEarlierWritersRowsAreRefused(String how) {
    HopTrial parent = parent(Product.SQLITE);
    switch (how) {
      case "hop" -> parent.then("write", "TableOutput", "connection=db table=log");
      case "wait" ->
          parent
              .then("write", "TableOutput", "connection=db table=log")
              .add("wait", "BlockUntilTransformsFinish", "transforms{transform{name=write}}");
      case "truncate" ->
          parent
              .then("write", "TableOutput", "connection=db table=log truncate=Y")
              .grid("more", "id: Integer", "1");
      case "mapping" -> {
        new HopTrial(folder)
            .add("in", "MappingInput", "")
            .then("log", "TableOutput", "connection=db table=log")
            .then("out", "MappingOutput", "")
            .save("part.hpl");
        parent.then("write", "SimpleMapping", "filename=${HERE}/part.hpl");
      }
      default -> parent.add("write", "ExecSql", COUNT).grid("more", "id: Integer", "1");
    }

    assertThat(parent.then("run", "PipelineExecutor", RUN).then("done", "Dummy", "").refusal())
        .contains("run: running after \"write\"", "is not supported", "actions of a workflow");
  }
}
