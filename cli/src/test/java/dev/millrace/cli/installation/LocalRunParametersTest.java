package dev.millrace.cli.installation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.command.RunParameters;
import dev.millrace.api.command.RunParameters.Choices;
import dev.millrace.api.command.RunParameters.Chosen;
import dev.millrace.api.command.RunParameters.Parameter;
import dev.millrace.api.command.Subject;
import dev.millrace.engine.Engine;
import dev.millrace.engine.plugin.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalRunParametersTest {
  private static final Catalog CATALOG =
      Catalog.ofClassPath(LocalRunParametersTest.class.getClassLoader(), Map.of());
  private static final String ROWS = "transforms: {rows: {type: generate, with: {rows: 1}}}\n";

  @TempDir Path folder;

  /** Each is as new as after a restart. */
  private RunParameters studio() {
    return withHistory(folder.resolve("history").toString());
  }

  private static RunParameters withHistory(String history) {
    return new LocalRunParameters(
        new Engine(CATALOG), CATALOG, Map.of("MILLRACE_HISTORY", history));
  }

  private Subject subject(String text, Map<String, String> values, @Nullable String environment) {
    return new Subject(folder.resolve("p.yaml"), text, values, environment, false);
  }

  private Choices choose(String text, Map<String, String> values) {
    return studio().choose(subject(text, values, null));
  }

  private Chosen recalled() {
    return studio().recall(folder.resolve("p.yaml"));
  }

  @Test
  void aDefaultIsWhatTheParameterWouldBeWithTheOtherValues() {
    String text = "parameters: {DAY: null, OUT: out, FILE: '${OUT}/a', LOG: '${DAY}.log'}\n" + ROWS;

    assertThat(choose(text, Map.of("OUT", "tmp")).parameters())
        .containsExactly(
            new Parameter("DAY", null, null, false, true, false),
            new Parameter("OUT", "tmp", "out", false, false, false),
            new Parameter("FILE", null, "tmp/a", false, false, false),
            new Parameter("LOG", null, "${DAY}.log", false, false, false));
  }

  @Test
  void valuesOutlastTheStudioAndAnUnreadableDraftForTheirFileAlone() {
    Map<String, String> values = Map.of("A", "caf\u00e9\n=", "B", "");
    choose("parameters: {A: null, B: x}\n" + ROWS, values);
    choose("parameters: {A: ", values);

    assertThat(recalled()).isEqualTo(new Chosen(values, null));
    assertThat(studio().recall(folder.resolve("other/p.yaml")).parameters()).isEmpty();
  }

  @Test
  void aValueIsForgottenOnceItBecomesAPassword() {
    Map<String, String> values = Map.of("WORD", "swordfish");
    choose("parameters: {WORD: null}\n" + ROWS, values);
    assertThat(recalled().parameters()).isEqualTo(values);

    Choices choices =
        choose(
            "parameters: {WORD: null}\ntransforms: {a: {type: mistyped, with: {password: '${WORD}'}}}",
            values);

    assertThat(choices.parameters())
        .containsExactly(new Parameter("WORD", "***", null, false, true, true));
    assertThat(recalled().parameters()).isEmpty();
  }

  @Test
  void aValueThatGoesToAFileWhichCannotBeCheckedIsNotStored() {
    choose(
        """
        parameters: {WORD: null}
        actions: {a: {type: pipeline, with: {file: gone.yaml, parameters: {P: '${WORD}'}}}}
        """,
        Map.of("WORD", "swordfish"));

    assertThat(recalled().parameters()).isEmpty();
  }

  @Test
  void whatAnyEnvironmentCallsASecretIsNeitherShownNorStored() throws IOException {
    Files.writeString(folder.resolve("word"), "swordfish");
    Files.writeString(
        folder.resolve("millrace.yaml"),
        """
        environments:
          dev: {parameters: {OPEN: null}}
          prod: {secrets: {WORD: {file: word}}, parameters: {LINE: 'say ${WORD}'}}
        """);
    String text = "parameters: {WORD: null, LINE: x, OPEN: y}\n" + ROWS;

    Choices dev = studio().choose(subject(text, Map.of("WORD", "sesame"), "dev"));
    assertThat(dev.parameters()).contains(new Parameter("OPEN", null, null, false, true, false));
    assertThat(recalled()).isEqualTo(new Chosen(Map.of(), "dev"));

    Choices prod = studio().choose(subject(text, Map.of("LINE", "hello"), "prod"));
    assertThat(prod.environments()).containsExactly("dev", "prod");
    assertThat(prod.parameters()).noneMatch(Parameter::required);
    assertThat(prod.toString()).doesNotContain("swordfish");
  }

  @Test
  void withNoHistoryItSaysThatNothingIsRemembered() {
    Subject subject = subject("parameters: {A: null}\n" + ROWS, Map.of("A", "1"), null);

    assertThat(withHistory("off").choose(subject).notRemembered()).contains("the history is off");
  }
}
