package dev.millrace.hop.projects.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.Job;
import dev.millrace.engine.Workflow;
import dev.millrace.engine.workflow.WorkflowListener;
import dev.millrace.hop.fixtures.HopTrial;
import dev.millrace.hop.project.Metadata;
import dev.millrace.hop.project.Project;
import dev.millrace.hop.project.Variables;
import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import dev.millrace.testkit.WorkflowTrial;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestsActionTest extends ActionContract {
  private static final String ACTION =
      "test: {type: hop-tests, with: {tests: [{name: t, file: p.hpl}]}}";
  private static final String PEOPLE =
      """
      {'base_filename': 'people.csv', 'dataset_fields': [
        {'field_name': 'n', 'field_type': 5}, {'field_name': 'who', 'field_type': 2},
        {'field_name': 'day', 'field_type': 3}, {'field_name': 'record', 'field_type': 20}]}
      """;
  private static final String HEADER = "n,who,day,ip\n";
  private static final String ANN = "1,Ann,20240305-000000.000,\n";
  private static final String NOBODY = "2,,,\n";

  @TempDir Path folder;

  @Override
  protected List<ActionCase> cases() {
    return List.of(
        withGolden("n\n").expectMessage("the test \"t\" passed"),
        withGolden("n\n1\n").expectFailure("is 0, not 1"));
  }

  private static ActionCase withGolden(String csv) {
    return ActionCase.of(new TestsAction(), "tests: [{name: t, file: p.hpl}]")
        .givenFile("project-config.json", "{}")
        .givenFile("p.hpl", HopTrial.xml("pipeline{transform{name=end type=Dummy}}"))
        .givenFile("metadata/dataset/people.json", json(PEOPLE))
        .givenFile("metadata/unit-test/t.json", test(golden("end", "")))
        .givenFile("datasets/people.csv", csv);
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }

  private static String test(String... parts) {
    return json("{'pipeline_filename': './p.hpl', " + String.join(", ", parts) + "}");
  }

  private static String golden(String transform, String order) {
    return "'golden_data_sets': [" + attachment(transform, order) + "]";
  }

  private static String attachment(String transform, String order) {
    return """
        {'transform_name': '%s', 'data_set_name': 'people', 'field_order': ['%s'], 'field_mappings': [
          {'transform_field': 'id', 'data_set_field': 'n'},
          {'transform_field': 'name', 'data_set_field': 'who'},
          {'transform_field': 'day', 'data_set_field': 'day'}]}
        """
        .formatted(transform, order);
  }

  private HopTrial people() {
    return new HopTrial(folder)
        .grid(
            "g",
            "other: String, id: Integer, name: String, day: Date yyyy-MM-dd",
            "x|2||",
            "y|1|Ann|2024-03-05");
  }

  private WorkflowTrial project(HopTrial pipeline, String rows, String... test) {
    pipeline.save("p.hpl");
    pipeline.write("project-config.json", "{}");
    pipeline.write("metadata/dataset/people.json", json(PEOPLE));
    pipeline.write("metadata/unit-test/t.json", test(test));
    pipeline.write("datasets/people.csv", HEADER + rows);
    return new WorkflowTrial(folder);
  }

  private void passes(WorkflowTrial trial) {
    trial.succeed(ACTION);
    assertThat(trial.messages()).singleElement().asString().endsWith("the test \"t\" passed");
  }

  @Test
  void orderCountsUnlessTheTestSorts() {
    HopTrial pipeline = people().then("end", "Dummy", "");
    passes(project(pipeline, ANN + NOBODY, golden("end", "n")));
    passes(project(pipeline, NOBODY + ANN, golden("end", "")));
    assertThat(project(pipeline, ANN + NOBODY, golden("end", "")).failure(ACTION))
        .contains(
            "\"people\"",
            "in row 1, id is \"2\", not \"1\"",
            "name is null, not \"Ann\"",
            "1 more");
  }

  @Test
  void aRowTooFewOrTooManyFails() {
    HopTrial pipeline = people().then("end", "Dummy", "");
    assertThat(project(pipeline, ANN, golden("end", "n")).failure(ACTION))
        .contains("number of rows is 2, not 1");
    assertThat(project(pipeline, ANN + NOBODY + NOBODY, golden("end", "n")).failure(ACTION))
        .contains("is 2, not 3");
  }

  @Test
  void aTransformWithGoldenDataOnlyPassesItsRowsOnInOneCopy() {
    HopTrial pipeline =
        people()
            .then("a", "Dummy", "distribute=N")
            .then("out", "SapOutput", "copies=3")
            .then("end", "Dummy", "");
    passes(
        project(
            pipeline,
            ANN + NOBODY,
            "'golden_data_sets': [%s, %s]"
                .formatted(attachment("out", "n"), attachment("END", "n"))));
  }

  @Test
  void inputDataAndTweaksStandInForWhatIsNotSupported() {
    HopTrial pipeline =
        new HopTrial(folder)
            .add("in", "SapInput", "")
            .add("mail", "Mail", "")
            .hop("in", "mail")
            .add("slow", "SapLookup", "")
            .hop("in", "slow")
            .then("end", "Dummy", "");
    passes(
        project(
            pipeline,
            NOBODY + ANN,
            "'input_data_sets': [" + attachment("in", "n") + "]",
            "'trans_test_tweaks': [{'transformName': 'mail', 'tweak': 'REMOVE_TRANSFORM'}, {'transformName': 'slow', 'tweak': 'BYPASS_TRANSFORM'}]",
            golden("end", "n")));
  }

  @Test
  void whatIsNotSupportedIsRefusedBeforeTheWorkflowStarts() {
    assertThat(
            project(
                    people().then("x", "SapLookup", "").then("end", "Dummy", ""),
                    ANN,
                    golden("end", ""))
                .refusal(ACTION))
        .contains("x: the type SapLookup is not supported");
    HopTrial plain = people().then("end", "Dummy", "");
    assertThat(project(plain, ANN, golden("end", "").replace("'who'", "'record'")).refusal(ACTION))
        .contains("\"record\"", "not supported");
    assertThat(project(plain, ANN, "'novel': 1").refusal(ACTION))
        .contains("novel is not supported");
  }

  @Test
  void goldenDataBehindADisabledHopDoesNotPassUnseen() {
    HopTrial pipeline = people().add("end", "Dummy", "").hop("g", "end", false);
    assertThat(project(pipeline, ANN, golden("end", "")).refusal(ACTION))
        .contains("hops are all disabled");
  }

  @Test
  void laterTestsRunAfterOneHasFailed() {
    HopTrial pipeline = people().then("end", "Dummy", "");
    WorkflowTrial trial = project(pipeline, ANN + NOBODY, golden("end", "n"));
    pipeline.write(
        "metadata/unit-test/u.json", test(golden("end", "").replace("'id'", "'absent'")));
    assertThat(trial.failure(ACTION.replace("[", "[{name: u, file: p.hpl}, ")))
        .contains("the test \"u\" failed", "unknown field \"absent\"");
    assertThat(trial.messages()).singleElement().asString().endsWith("\"t\" passed");
  }

  private Path workflow(String name, String action) {
    return new HopTrial(folder)
        .write(
            name,
            HopTrial.xml(
                """
                workflow{actions{action{name=Start type=SPECIAL} action{name=Go %s}}
                hops{hop{from=Start to=Go enabled=Y unconditional=Y}}}"""
                    .formatted(action)));
  }

  private Job open(String test) {
    workflow("inner.hwf", "type=RunPipelineTests test_names{test_name{name=" + test + "}}");
    return HopTrial.engine()
        .open(
            workflow("outer.hwf", "type=WORKFLOW filename=${PROJECT_HOME}/inner.hwf"),
            new HopTrial(folder).options());
  }

  @Test
  void aHopWorkflowGivesATestItsVariablesAndReplacements() {
    HopTrial pipeline =
        new HopTrial(folder)
            .parameter("ROWS", "5")
            .add(
                "g",
                "RowGenerator",
                "limit=${ROWS} fields{field{name=id type=Integer nullif=2} field{name=name} field{name=day type=Date}}")
            .then("end", "Dummy", "");
    project(
        pipeline,
        NOBODY + NOBODY,
        golden("end", ""),
        "'variableValues': [{'key': 'ROWS', 'value': '2'}]",
        "'database_replacements': [{'original_connection': 'live db', 'replacement_connection': 'mock'}]");
    assertThat(((Workflow) open("t")).run(new WorkflowListener() {}).failure()).isEmpty();

    String variable = Metadata.replacementOf("rdbms", "live db");
    assertThat(
            HopTrial.engine()
                .convert(folder.resolve("inner.hwf"), pipeline.options(), Map.of())
                .yaml())
        .contains(variable + ": mock");
    pipeline.write("metadata/rdbms/mock.json", json("{'name': 'mock'}"));
    Variables variables =
        Variables.of(Map.of(variable, "mock", Project.METADATA, folder + "/metadata"));
    assertThat(Metadata.read("rdbms", "live db", variables).text("name")).isEqualTo("mock");
  }

  @Test
  void theTestsOfANestedWorkflowAreCheckedBeforeTheOutermostStarts() {
    project(
        people().then("x", "SapLookup", "").then("out", "SapOutput", ""), ANN, golden("out", ""));
    assertThatThrownBy(() -> open("t"))
        .hasMessageContaining("x: the type SapLookup is not supported")
        .hasMessageNotContaining("SapOutput");
  }

  @Test
  void aDataSetInputGivesAllTheFieldsOfItsSet() {
    HopTrial trial = new HopTrial(folder).add("in", "DataSetInput", "dataSetName=few");
    trial.write("project-config.json", "{}");
    trial.write(
        "metadata/dataset/few.json",
        json(PEOPLE.replace(", {'field_name': 'record', 'field_type': 20}", "")));
    trial.write("datasets/people.csv", HEADER + NOBODY);
    assertThat(trial.rowsInAnyRun("in"))
        .containsExactly("n: integer, who: text, day: timestamp", "2|~|~");
  }
}
