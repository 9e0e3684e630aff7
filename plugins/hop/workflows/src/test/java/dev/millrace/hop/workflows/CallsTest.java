package dev.millrace.hop.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.Options;
import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallsTest {
  private static final String RESULTS =
      "result_rows_target_transform=out result_rows_field{name=n type=Integer}";

  @TempDir Path folder;

  private HopTrial pipeline() {
    return new HopTrial(folder);
  }

  private static String setting(String variable, String field, String scope) {
    return "use_formatting=Y fields{field{field_name=%s variable_name=%s variable_type=%s default_value=none}}"
        .formatted(field, variable, scope);
  }

  @ParameterizedTest
  @CsvSource({
    "PARENT_WORKFLOW, 7 ${V} ${V}",
    "GP_WORKFLOW, 7 7 ${V}",
    "ROOT_WORKFLOW, 7 7 7",
    "JVM, 7 7 7"
  })
  void aVariableGoesAsFarAsItsScope(String scope, String said) {
    pipeline()
        .grid("in", "id: Integer", "7")
        .then("set", "SetVariable", setting("V", "id", scope))
        .save("set.hpl");
    new Hwf(folder)
        .run("run", "set.hpl", "")
        .say("say", "${V}")
        .hops("start * run, run + say")
        .save("inner.hwf");
    new Hwf(folder)
        .run("run", "inner.hwf", "")
        .say("say", "${V}")
        .hops("start * run, run + say")
        .save("middle.hwf");
    assertThat(
            new Hwf(folder)
                .run("run", "middle.hwf", "")
                .say("say", "${V}")
                .hops("start * run, run + say")
                .outcome())
        .isEqualTo(said + " succeeded");
  }

  @ParameterizedTest
  @CsvSource({"'', []", "parameters{parameter{name=B value=given}}, [given]"})
  void aWorkflowInheritsAllButWhatAParameterWithNoDefaultHides(String options, String said) {
    new Hwf(folder)
        .parameters(
            "parameter{name=A default_value=a} parameter{name=B} parameter{name=C default_value=c}")
        .say("say", "${A} ${C} ${U} [${B}]")
        .hops("start * say")
        .save("inner.hwf");
    assertThat(
            new Hwf(folder)
                .given("B", "top")
                .given("C", "top")
                .say("say", "${A}")
                .run("run", "inner.hwf", options)
                .hops("start * say, say + run")
                .outcome())
        .isEqualTo("${A} a top ${U} " + said + " succeeded");
  }

  @Test
  void rowsKeepTheirFormatsThroughAWorkflowAndFillParameters() {
    pipeline()
        .grid(
            "in",
            "day: Date dd.MM.yyyy, ok: Boolean, note: String",
            "10.03.2024|Y|a",
            "11.03.2024|N|")
        .then("out", "RowsToResult", "")
        .save("give.hpl");
    pipeline().add("in", "RowsFromResult", "").then("out", "RowsToResult", "").save("pass.hpl");
    new Hwf(folder).run("run", "pass.hpl", "").hops("start * run").save("pass.hwf");
    new Hwf(folder).say("say", "${D}/${O}/${N}").hops("start * say").save("say.hwf");
    Hwf workflow =
        new Hwf(folder)
            .run("give", "give.hpl", "")
            .run("on", "pass.hwf", "")
            .add("test", "SIMPLE_EVAL", "valuetype=field fieldname=DAY comparevalue=10.03.2024")
            .run(
                "each",
                "say.hwf",
                "exec_per_row=Y parameters{parameter{name=D stream_name=day} parameter{name=O stream_name=ok} parameter{name=N stream_name=note}}")
            .hops("start * give, give + on, on + test, test + each");
    assertThat(workflow.outcome())
        .isEqualTo(workflow.convertedOutcome())
        .isEqualTo("10.03.2024/Y/a 11.03.2024/N/ succeeded");
  }

  @ParameterizedTest
  @CsvSource({"N, 7", "Y, none"})
  void clearedRowsLeaveAVariableItsDefault(String clear, String said) {
    pipeline().grid("in", "id: Integer", "7").then("out", "RowsToResult", "").save("give.hpl");
    pipeline()
        .add("in", "RowsFromResult", "fields{field{name=id type=Integer}}")
        .then("set", "SetVariable", setting("V", "id", "PARENT_WORKFLOW"))
        .save("take.hpl");
    assertThat(
            new Hwf(folder)
                .run("give", "give.hpl", "")
                .run("take", "take.hpl", "clear_rows=" + clear)
                .say("say", "${V}")
                .hops("start * give, give + take, take + say")
                .outcome())
        .isEqualTo(said + " succeeded");
  }

  @ParameterizedTest
  @CsvSource({
    "dd.MM.yyyy, 10.03.2024, failed",
    "yyyy/MM/dd HH:mm:ss.SSS, 2024/03/10 00:00:00.000, 2024/03/10 00:00:00.000 succeeded"
  })
  void aConvertedFileFailsRatherThanWriteAResultRowInAnotherFormat(
      String mask, String day, String outcome) {
    pipeline()
        .grid("in", "day: Date " + mask, day)
        .then("out", "RowsToResult", "")
        .save("give.hpl");
    HopTrial take =
        pipeline()
            .add("in", "RowsFromResult", "fields{field{name=day type=Date}}")
            .then("set", "SetVariable", setting("V", "day", "PARENT_WORKFLOW"));
    take.write("take.yaml", take.convert());
    Path main =
        take.write(
            "main.yaml",
            """
            actions:
              give: {type: pipeline, with: {file: give.hpl}}
              take: {type: pipeline, with: {file: take.yaml, rows: give}}
              say: {type: log, with: {message: "${V}"}}
            """);
    assertThat(new Hwf(folder).outcome(main)).isEqualTo(outcome);

    pipeline()
        .grid("in", "day: Date " + mask, day)
        .then("run", "PipelineExecutor", "filename=${HERE}/take.yaml")
        .save("each.hpl");
    assertThat(outcome)
        .endsWith(new Hwf(folder).run("each", "each.hpl", "").hops("start * each").outcome());
  }

  private HopTrial executing(String options) {
    return pipeline()
        .grid("in", "n: Integer, key: String", "1|a", "2|a", "3|b", "4|a")
        .then("run", "PipelineExecutor", options)
        .then("out", "Dummy", "");
  }

  @Test
  void anExecutorGivesTheResultRowsOfEachRun() {
    pipeline()
        .add("in", "RowGenerator", "limit=${N} fields{field{name=one type=Integer nullif=1}}")
        .then("out", "RowsToResult", "")
        .save("child.hpl");
    assertThat(
            executing(
                    "filename=${HERE}/child.hpl group_field=key parameters{variable_mapping{variable=N field=n}} "
                        + RESULTS)
                .rows("out"))
        .hasSize(1 + 2 + 3 + 4);
  }

  @ParameterizedTest
  @CsvSource({
    "group_size=1, true true true true",
    "group_size=3, false true",
    "group_size=0, false",
    "group_field=key, false true true"
  })
  void aRunThatFailsIsOnlyReported(String grouping, String results) {
    pipeline()
        .add("in", "RowsFromResult", "")
        .then("only one", "SetVariable", setting("V", "n", "PARENT_WORKFLOW"))
        .save("child.hpl");
    assertThat(
            executing(
                    "filename=${HERE}/child.hpl execution_result_target_transform=out execution_result_field=ok "
                        + grouping)
                .rows("out"))
        .containsExactly(("ok: boolean\n" + results.replace(' ', '\n')).split("\n"));
  }

  @Test
  void aFileThatARowNamesIsNotPassedOverIfItIsNotSupported() {
    pipeline().add("odd", "Teleport", "").save("child.hpl");
    assertThat(
            pipeline()
                .grid("in", "file: String", "${HERE}/child.hpl")
                .then(
                    "run", "PipelineExecutor", "filenameInField=Y filenameField=file group_size=1")
                .failure())
        .contains("Teleport is not supported");
  }

  @Test
  void explainSaysThatAnExecutorsRunsCommitAlsoWhereANativeFileRunsIt() {
    String warning = " can run files that commit on their own\n";
    pipeline().grid("in", "n: Integer", "1").save("child.hpl");
    HopTrial trial =
        pipeline()
            .parameter("n", "0")
            .grid("in", "n: Integer", "1")
            .then("run", "PipelineExecutor", "filename=" + folder + "/child.hpl group_size=1");
    assertThat(trial.explain()).endsWith("cannot take back:\n  run" + warning);

    trial.write("converted.yaml", trial.convert());
    for (String file : List.of("trial.hpl", "converted.yaml")) {
      String outer =
          """
          transforms:
            in: {type: grid, with: {fields: {n: integer}, rows: [[1]]}}
            each: {type: for-each, from: in, with: {file: %s}}
          """
              .formatted(file.endsWith(".hpl") ? file + ", results: {}" : file);
      assertThat(
              HopTrial.engine()
                  .open(trial.write("outer.yaml", outer), new Options().planOnly())
                  .explain())
          .endsWith("cannot take back:\n  each" + warning);
    }
  }

  @Test
  void aWorkflowExecutorLetsRootVariablesOut() {
    new Hwf(folder)
        .set("set", "V", "got ${P}", "ROOT_WORKFLOW")
        .hops("start * set")
        .save("inner.hwf");
    pipeline()
        .grid("in", "n: Integer", "1", "2")
        .then(
            "run",
            "WorkflowExecutor",
            "filename=${HERE}/inner.hwf group_size=1 parameters{variablemapping{variable=P field=n}}")
        .save("run.hpl");
    assertThat(
            new Hwf(folder)
                .run("run", "run.hpl", "")
                .say("say", "${V}")
                .hops("start * run, run + say")
                .outcome())
        .isEqualTo("got 2 succeeded");
  }

  @Test
  void aMappingRenamesFieldsAndPassesTheOthers() {
    pipeline()
        .add("in", "MappingInput", "fields{field{name=a type=Integer}}")
        .then("out", "MappingOutput", "")
        .save("part.hpl");
    String options =
        "filename=${HERE}/part.hpl mappings{input{mapping{connector{parent=%s child=%s} rename_on_output=Y}} output{mapping{connector{parent=day child=when}}}}";
    assertThat(mapping(options.formatted("n", "a")).rows("map"))
        .containsExactly("n: integer, when: timestamp", "1|2024-03-10T00:00:00");
    assertThat(mapping(options.formatted("n", "b")).refusal()).contains("unknown field \"a\"");
  }

  @Test
  @Tag("slow")
  void mappingsThatDoubleAtEachLevelAreRefusedAtTheLimit() {
    for (int level = 1; level <= 40; level++) {
      String next = "filename=${HERE}/part" + (level + 1) + ".hpl";
      String type = level < 40 ? "SimpleMapping" : "Dummy";
      pipeline()
          .add("in", "MappingInput", "")
          .then("one", type, level < 40 ? next : "")
          .then("two", type, level < 40 ? next : "")
          .then("out", "MappingOutput", "")
          .save("part" + level + ".hpl");
    }
    assertThat(mapping("filename=${HERE}/part1.hpl").refusal()).contains("nested deeper");
  }

  private HopTrial mapping(String options) {
    return pipeline()
        .grid("in", "n: Integer, day: Date yyyy-MM-dd", "1|2024-03-10")
        .then("map", "SimpleMapping", options);
  }
}
