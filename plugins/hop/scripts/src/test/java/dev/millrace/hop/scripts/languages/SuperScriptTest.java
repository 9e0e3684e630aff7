package dev.millrace.hop.scripts.languages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuperScriptTest {
  @TempDir Path folder;

  /** Takes the start script, the one for each row, and the end script. */
  private static String options(String fields, String... scripts) {
    StringBuilder options =
        new StringBuilder("scriptLanguage=ECMAScript fields{" + fields + "} scripts{");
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
  void variablesLastAndAStatusSkipsRows() {
    HopTrial trial =
        people(
            "field{name=all type=String} field{name=same type=Integer} field{name=n type=Number scriptResult=Y}",
            "var all = transform.getVariable('FIRST');",
            "const name = who; all += name === 'Ada' ? '!' : '?'; var same = id;"
                + " pipeline_status = who === null ? SKIP_PIPELINE : CONTINUE_PIPELINE; rowNumber / 2");
    assertThat(trial.given("FIRST", ">").rows("x"))
        .containsExactly(
            "id: integer, who: text, all: text, same: integer, n: number",
            "9007199254740993|Ada|>!|9007199254740993|0.5",
            "3|Bo|>!??|3|1.5");
  }

  @Test
  void withNoInputItRunsOnceAndMayGiveRows() {
    String script =
        "var Rows = Java.type('org.apache.hop.core.row.RowDataUtil'); for (const i of [1, 2]) {"
            + " var made = Rows.allocateRowData(rowMeta.size()); made[0] = new java.lang.Long(i);"
            + " transform.putRow(outputRowMeta, made); } pipeline_status = SKIP_PIPELINE;";
    assertThat(
            new HopTrial(folder)
                .add("x", "SuperScript", options("field{name=n type=Integer}", "", script))
                .rows("x"))
        .containsExactly("n: integer", "1", "2");
  }

  @Test
  void theRowBeforeHasItsResultsAndTheEndScriptMayGiveARow() {
    HopTrial trial =
        people(
            "field{name=sum type=Integer}",
            "",
            "var sum = rowNumber + (previousRow === null ? 0 : previousRow[2]); row[1] = 'x';",
            "transform.putRow(outputRowMeta, [0, 'all', sum]);");
    assertThat(trial.rows("x")).endsWith("9007199254740993|x|1", "2|x|3", "3|x|6", "0|all|6");
  }

  @Test
  void aRowThatFailsGoesToTheErrorHop() {
    assertThat(
            people(
                    "field{name=who rename=who type=String replace=Y}",
                    "",
                    "who = who.toUpperCase()")
                .errors("x", "failed", "codes_valuename=code")
                .rows("failed"))
        .endsWith("2|~|SCR-001");
  }

  @Test
  void whatAScriptWouldLackIsRefused() {
    assertThat(people("", "", "transform.getPipeline() // rowMeta.x").refusal())
        .contains("method getPipeline");
    assertThat(people("", "", "transform.getVariable(who)").refusal()).contains("in quotes");
    assertThat(people("", "", "var (").refusal()).contains("line 1");
    assertThat(new HopTrial(folder).add("x", "SuperScript", "scriptLanguage=python").refusal())
        .contains("a script in python");
  }
}
