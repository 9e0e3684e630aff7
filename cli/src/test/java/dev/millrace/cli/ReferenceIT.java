package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is made from the settings records agrees with the plugins, and with the manual. */
class ReferenceIT {
  private static Schema schema;

  @BeforeAll
  static void readSchema() throws IOException {
    schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(millrace("schema"), InputFormat.JSON);
  }

  private static String millrace(String... arguments) throws IOException {
    return new Launch(Launch.PROJECT).run(arguments).exits(0).out();
  }

  @Test
  void theTransformReferenceIsCurrent() throws IOException {
    assertThat(Manual.page("docs/transforms.md"))
        .as("run: ./millrace plugins --markdown > docs/transforms.md")
        .isEqualTo(millrace("plugins", "--markdown"));
  }

  @Test
  void whatIsBuiltInIsListedAmongWhatPluginsAdd() throws IOException {
    assertThat(millrace("plugins").split("\n\n", -1))
        .anySatisfy(
            table ->
                assertThat(table)
                    .startsWith("expression function")
                    .contains("\ncoalesce ", "\nupper ")
                    .doesNotContain("\nhop_"))
        .anySatisfy(table -> assertThat(table).startsWith("aggregate function").contains("\nsum "))
        .anySatisfy(table -> assertThat(table).startsWith("storage").contains("\nhttps "));
  }

  @Test
  void whatIsForHopsFilesIsValidButNotSuggested() throws IOException {
    assertThat(millrace("plugins", "--all")).contains("\nhop-executor ", "\nhop_trim ");
    assertThat(millrace("plugins")).doesNotContain("\nhop-executor ").contains("\nhop-run ");
    assertThat(new Launch(Launch.PROJECT).run("plugins", "hop-executer").exits(2).err())
        .doesNotContain("hop-executor");
    assertThat(millrace("schema")).contains("^hop-executor$").doesNotContain("\"hop-executor\"");
    String file = "transforms: {x: {type: hop-executor, with: {%s: a.hpl}}}";
    assertThat(schema.validate(file.formatted("file"), InputFormat.YAML)).isEmpty();
    assertThat(schema.validate(file.formatted("fiel"), InputFormat.YAML)).isNotEmpty();
  }

  @Test
  void oneTypeIsDescribedWithItsNestedSettings() throws IOException {
    assertThat(millrace("plugins", "sort"))
        .contains("by: a list", "required", "by[].ignore-case: boolean; default false");
    assertThat(new Launch(Launch.PROJECT).run("plugins", "sorrt").exits(2).err())
        .contains("did you mean \"sort\"?");
  }

  @Test
  void everyPipelineInTheExamplesAndTheManualFitsTheSchema() throws IOException {
    List<String> pipelines = new ArrayList<>(Manual.blocks("README.md", "yaml"));
    for (String name :
        Launch.PROJECT
            .resolve("examples")
            .toFile()
            .list((folder, file) -> file.endsWith(".yaml"))) {
      pipelines.add(Manual.page("examples/" + name));
    }
    for (String name :
        Launch.PROJECT.resolve("docs").toFile().list((folder, file) -> file.endsWith(".md"))) {
      pipelines.addAll(Manual.blocks("docs/" + name, "yaml"));
    }

    // Its keys are the user's own names, so no schema can tell it from a pipeline with mistakes.
    pipelines.removeIf(yaml -> yaml.startsWith("# connections.yaml"));

    assertThat(pipelines)
        .isNotEmpty()
        .allSatisfy(yaml -> assertThat(schema.validate(yaml, InputFormat.YAML)).as(yaml).isEmpty());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{type: sorrt}",
        "{type: dummy, copys: 2}",
        "{type: dummy, copies: 0}",
        "{type: dummy, send: all}",
        "{type: sequence}",
        "{type: sequence, with: {field: id, strat: 2}}",
        "{type: generate, with: {rows: many}}",
        "{type: sort, with: {by: [{field: a, nulls: middle}]}}"
      })
  void theSchemaFindsMistakes(String transform) {
    assertThat(schema.validate("transforms: {x: " + transform + "}", InputFormat.YAML))
        .isNotEmpty();
  }
}
