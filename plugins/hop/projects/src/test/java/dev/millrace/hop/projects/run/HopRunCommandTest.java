package dev.millrace.hop.projects.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Refusal;
import dev.millrace.api.command.Installation;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.Options;
import dev.millrace.engine.yaml.RefusedException;
import dev.millrace.hop.fixtures.HopTrial;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HopRunCommandTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
  private final Map<String, String> environment = new HashMap<>();
  private final Map<String, String> given = new HashMap<>();
  private final List<Object> options = new ArrayList<>();

  @BeforeEach
  void makeProjects() {
    environment.put("HOP_CONFIG_FOLDER", folder.resolve("config").toString());
    configure("");
    json("base/project-config.json", "{'config': {%s}}".formatted(variables("A=base", "B=base")));
    json(
        "shop/project-config.json",
        "{'parentProjectName': 'base', 'config': {%s}}".formatted(variables("C=shop")));
    json("shop/dev.json", "{%s}".formatted(variables("B=dev", "C=dev")));
    pipeline().save("shop/p.hpl");
  }

  private HopTrial pipeline() {
    return new HopTrial(folder).parameter("B", "1").add("g", "RowGenerator", "limit=1");
  }

  private void configure(String more) {
    json(
        "config/hop-config.json",
        """
        {%s, 'projectsConfig': {%s
          'projectConfigurations': [
            {'projectName': 'base', 'projectHome': 'base'},
            {'projectName': 'shop', 'projectHome': '${HOP_CONFIG_FOLDER}/../shop'}],
          'lifecycleEnvironments': [
            {'name': 'dev', 'projectName': 'shop', 'configurationFiles': ['${PROJECT_HOME}/dev.json']}]}}
        """
            .formatted(variables("A=config", "G=config"), more));
  }

  private static String variables(String... pairs) {
    return Stream.of(pairs)
        .map(pair -> "{'name': '" + pair.replace("=", "', 'value': '") + "'}")
        .collect(joining(", ", "'variables': [", "]"));
  }

  private void json(String name, String text) {
    new HopTrial(folder).write(name, text.replace('\'', '"'));
  }

  private int run(String... words) {
    Installation millrace =
        (Installation)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Installation.class},
                (proxy, method, values) ->
                    start((Path) values[0], (Map<?, ?>) values[1], (List<?>) values[2]));
    return HopRunCommand.run(
        List.of(words), environment, millrace, new PrintStream(errors, true, UTF_8));
  }

  private int start(Path file, Map<?, ?> arguments, List<?> more) {
    Options run = new Options().temporaryFolder(folder);
    given.clear();
    arguments.forEach(
        (name, value) -> {
          given.put(name.toString(), ((Argument) value).text());
          run.parameter(name.toString(), (Argument) value);
        });
    options.addAll(more);
    try {
      return file.toString().endsWith(".hwf") || HopTrial.engine().plan(file, run).run().succeeded()
          ? 0
          : 1;
    } catch (RefusedException e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    }
  }

  private String errors() {
    return errors.toString(UTF_8);
  }

  @Test
  void variablesComeInTheOrderOfHop() {
    environment.put("HOP_OPTIONS", "-Xmx1g -DD=options -DE=options");
    assertThat(run("-e", "dev", "-r", "local", "-f", "p.hpl", "-s", "E=s,G=s", "-p", "F=p"))
        .isZero();
    assertThat(given)
        .containsAllEntriesOf(
            Map.of(
                "A", "base", "B", "dev", "C", "shop", "D", "options", "E", "s", "F", "p", "G",
                "config"))
        .containsEntry("HOP_ENVIRONMENT_NAME", "dev")
        .containsEntry("PARENT_PROJECT_HOME", folder.resolve("base").toString())
        .containsEntry(
            "HOP_METADATA_FOLDER", folder + "/base/metadata," + folder + "/shop/metadata");
  }

  @Test
  void parametersAreSplitAtCommasOutsideQuotes() {
    assertThat(run("-j", "SHOP", "--file=p.hpl", "-p", "A=\"1,2\", C=x=y,,B=", "-p", "G="))
        .isZero();
    assertThat(given).containsAllEntriesOf(Map.of("A", "1,2", "C", "x=y", "B", "base", "G", ""));
    assertThat(run("-j", "shop", "-f", "p.hpl", "-ps", ";;", "-p", "A=1,2;;B=3")).isZero();
    assertThat(given).containsAllEntriesOf(Map.of("A", "1,2", "B", "3"));
  }

  @Test
  void withNoProjectItIsTheDefaultOrElseTheOneAroundTheFile() {
    String file = folder.resolve("shop/p.hpl").toString();
    assertThat(run("-f", file)).isZero();
    assertThat(given).containsAllEntriesOf(Map.of("A", "base", "C", "shop"));
    configure("'defaultProject': 'base',");
    assertThat(run("-f", file)).isZero();
    assertThat(given).containsEntry("HOP_PROJECT_NAME", "base").doesNotContainKey("C");
    configure("'environmentMandatory': true,");
    assertThat(run("-f", file)).isOne();
    assertThat(errors()).contains("give one with -e");
  }

  @Test
  void aLocalRunConfigurationSetsVariablesAndNoOtherIsSupported() {
    String kind = "base/metadata/pipeline-run-configuration/";
    json(
        kind + "usual.json",
        "{'defaultSelection': true, 'engineRunConfiguration': {'Local': {}}, 'configurationVariables': [{'name': 'A', 'value': '${A}!'}]}");
    json(kind + "spark.json", "{'engineRunConfiguration': {'BeamSparkPipelineEngine': {}}}");
    assertThat(run("-j", "shop", "-f", "p.hpl")).isZero();
    assertThat(given).containsEntry("A", "base!");
    assertThat(run("-j", "shop", "-f", "p.hpl", "-r", "spark")).isEqualTo(2);
    assertThat(run("-j", "shop", "-f", "p.hpl", "-r", "usuall")).isOne();
    assertThat(errors()).contains("BeamSparkPipelineEngine", "not supported", "\"usual\"");
  }

  @Test
  void onlyWhatIsNotSupportedHasTheStatusTwo() {
    pipeline().then("x", "SapInput", "").save("shop/sap.hpl");
    pipeline().then("x", "Dummy", "copies=0").save("shop/wrong.hpl");
    assertThat(run("-j", "shop", "-f", "sap.hpl")).isEqualTo(2);
    assertThat(run("-j", "shop", "-f", "p.hpl", "-m", "export.json")).isEqualTo(2);
    assertThat(run("-j", "shop", "-f", "wrong.hpl")).isOne();
    assertThat(run("-j", "shop", "-f", "missing.hpl")).isOne();
    assertThat(run("-e", "prod", "-f", "p.hpl")).isOne();
    assertThat(run("-j", "shop")).isEqualTo(9);
  }

  @Test
  void aStartActionGoesOnlyToAWorkflow() {
    json("shop/w.hwf", "<workflow/>");
    assertThat(run("-j", "shop", "-f", "p.hpl", "-a", "First")).isZero();
    assertThat(run("-j", "shop", "-f", "w.hwf", "-a", "Load all")).isZero();
    assertThat(options).containsExactly("--from=Load all");
  }

  @Test
  void aCircleOfParentsIsAnError() {
    json("base/project-config.json", "{'parentProjectName': 'shop'}");
    assertThat(run("-j", "shop", "-f", "p.hpl")).isOne();
    assertThat(errors()).contains("among its own parents");
  }

  @Test
  void aVariableThatWouldChangeResultsIsRefusedWhereverItIsSet() {
    assertThat(run("-j", "shop", "-f", "p.hpl", "-p", "HOP_EMPTY_STRING_DIFFERS_FROM_NULL=N"))
        .isZero();
    assertThat(run("-j", "shop", "-f", "p.hpl", "-s", "HOP_EMPTY_STRING_DIFFERS_FROM_NULL=Y"))
        .isEqualTo(2);
    json(
        "project-config.json",
        "{'config': {%s}}".formatted(variables("HOP_DEFAULT_DATE_FORMAT=yyyy")));
    assertThat(pipeline().refusal()).contains("HOP_DEFAULT_DATE_FORMAT", "not supported");
  }

  @Test
  void noMessageHasAPassword() {
    assertThat(run("-f", "p.hpl", "-p", "USER=me", "PASSWORD=swordfish")).isEqualTo(9);
    assertThat(run("-f", "p.hpl", "-p", "PASSWORD=red", "swordfish")).isEqualTo(9);
    assertThat(run("-f", "p.hpl", "--parameter=PASSWORD=swordfish")).isEqualTo(9);
    assertThat(run("-f", "-p=PASSWORD=swordfish")).isEqualTo(9);
    json("shop/dev.json", "{'variables': [{'value': swordfish}]}");
    assertThat(run("-e", "dev", "-f", "p.hpl")).isOne();
    assertThat(errors())
        .contains("no flag --parameter", "not valid JSON")
        .doesNotContain("swordfish");
  }
}
