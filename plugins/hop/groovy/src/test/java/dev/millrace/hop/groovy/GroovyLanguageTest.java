package dev.millrace.hop.groovy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroovyLanguageTest {
  @TempDir Path folder;

  /** Takes the start script, the one for each row, and the end script. */
  private static String options(String fields, String... scripts) {
    StringBuilder options =
        new StringBuilder("scriptLanguage=Groovy fields{" + fields + "} scripts{");
    for (int i = 0; i < scripts.length; i++) {
      options.append(
          "script{scriptType=%s scriptName=tab%d scriptBody='%s'}"
              .formatted("102".charAt(i), i, scripts[i].replace("'", "''")));
    }
    return options + "}";
  }

  private HopTrial people(String fields, String... scripts) {
    return new HopTrial(folder)
        .grid("in", "id: Integer, who: String", "9007199254740993|Ada", "2|", "3|Bo")
        .then("x", "SuperScript", options(fields, scripts));
  }

  @Test
  void scriptsShareVariablesAndMethodsAndTheEndMayGiveARow() {
    assertThat(
            people(
                    "field{name=text type=String}",
                    "count = 0; def shout(name) { name?.toUpperCase() }",
                    "count++; text = \"${shout(who)} $rowNumber\"",
                    "import org.apache.hop.core.row.RowDataUtil\n"
                        + "def last = RowDataUtil.allocateRowData(3); last[0] = count; transform.putRow(outputRowMeta, last)")
                .rows("x"))
        .containsExactly(
            "id: integer, who: text, text: text",
            "9007199254740993|Ada|ADA 1",
            "2|~|null 2",
            "3|Bo|BO 3",
            "3|~|~");
  }

  @Test
  void aFailureNamesItsLine() {
    assertThat(people("", "", "\nwho.length()").failure()).contains("line 2 of the script");
  }

  @Test
  void aCheckRunsNothingAndRefusesMistakesAndMissingClasses() {
    Path mark = folder.resolve("mark");
    String write = "new File('" + mark + "').text = 'x'";
    people("", write, "@groovy.transform.ASTTest({" + write + "}) def a = 1").convert();
    assertThat(mark).doesNotExist();
    assertThat(people("", "", "if (").refusal()).contains("line 1");
    assertThat(people("", "", "import groovy.sql.Sql").refusal()).contains("groovy.sql.Sql");
  }
}
