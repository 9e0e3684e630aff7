package dev.millrace.hop.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptValueModTest {
  @TempDir Path folder;

  private HopTrial input() {
    return new HopTrial(folder)
        .grid(
            "in",
            "n: Integer, s: String, d: Date yyyy-MM-dd",
            "1|a b|2024-02-29",
            "2||",
            "3|c|2024-03-02");
  }

  private static String tab(int type, String script) {
    return "jsScripts{jsScript{jsScript_type=%s jsScript_name=tab%s jsScript_script='%s'}}"
        .formatted(type, type, script.replace("'", "''"));
  }

  private static String gives(String name, String type) {
    return "fields{field{name=%s rename=%s type=%s replace=N}}".formatted(name, name, type);
  }

  private static List<String> lastField(List<String> rows) {
    return rows.stream().skip(1).map(row -> row.substring(row.lastIndexOf('|') + 1)).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      date2str(dateAdd(d, 'y', 1), 'dd/MM/yyyy')                       | 28/02/2025
      date2str(dateAdd(d, 'wd', 2), 'EEEE', 'de')                      | Montag
      dateDiff(d, str2date('20240305', 'yyyyMMdd'), 'wd')              | 3
      [year(d), month(d), quarter(d), week(d), getDayNumber(d, 'y')]   | 2024,1,1,9,60
      date2str(truncDate(d, 5), 'yyyy-MM-dd') + isDate(new Date())     | 2024-01-01true
      d.getDate() + java.lang.Math.max(n, 0)                           | 30
      num2str(str2num('1.234,5', '#,##0.0', 'de') + n, '00000.00')     | 01235.50
      lpad(n, '0', 3) + substr(s, 2, 9) + initCap(s) + upper(s)        | 001bA BA B
      replace(s, '(a) ', '$1$1') + str2RegExp(s, '(.) (.)')[1]         | aabb
      decode(s, 'x', 1, 'a b', 2, 3) + '' + isEmpty(null) + trim(null) | 2truenull
      getVariable('GIVEN', '') + getVariable('UNSET', '?')             | yes?
      resolveVariable('${GIVEN}${UNSET}') + getPipelineName()          | yes${UNSET}trial
      rowMeta.getValueMeta(1).getName() + row[0] + 'a b'.equals(s)     | s1true
      """)
  void builtInFunctionsGiveWhatHopsDo(String expression, String expected) {
    HopTrial trial =
        new HopTrial(folder)
            .given("GIVEN", "yes")
            .grid("in", "n: Integer, s: String, d: Date yyyy-MM-dd", "1|a b|2024-02-29")
            .then("x", "ScriptValueMod", tab(0, "var v = " + expression) + gives("v", "String"));
    assertThat(lastField(trial.rows("x"))).containsExactly(expected);
  }

  @Test
  void variablesLastAndTheEndScriptCanGiveARow() {
    HopTrial trial =
        input()
            .then(
                "x",
                "ScriptValueMod",
                tab(1, "LoadScriptFromTab('tab-1'); total = 0")
                    + tab(-1, "function twice(x) { return 2 * x }")
                    + tab(
                        0,
                        "total += twice(n); pipeline_Status = s == null ? SKIP_PIPELINE : CONTINUE_PIPELINE")
                    + tab(
                        2,
                        "var out = getOutputRowMeta(); var r = createRowCopy(out.size()); r[out.indexOfValue('total')] = -total; putRow(r)")
                    + gives("total", "Integer"));
    assertThat(lastField(trial.rows("x"))).containsExactly("2", "12", "-12");
  }

  @Test
  void aFieldIsReplacedInItsPlaceOrAddedUnderAFreeName() {
    HopTrial trial =
        input()
            .then(
                "x",
                "ScriptValueMod",
                tab(0, "var t = n / 2; var s = new Date(0)")
                    + "fields{field{name=t rename=n type=Number replace=Y} field{name=s type=Date}}");
    assertThat(trial.rows("x"))
        .startsWith(
            "n: number, s: text, d: timestamp, s_1: timestamp",
            "0.5|a b|2024-02-29T00:00:00|1970-01-01T00:00:00");
  }

  @Test
  void anIntegerThatIsOnlyHandedThroughKeepsItsDigits() {
    assertThat(
            new HopTrial(folder)
                .grid("in", "n: Integer", "9007199254740993")
                .then("x", "ScriptValueMod", tab(0, "var m = n") + gives("m", "Integer"))
                .rows("x"))
        .endsWith("9007199254740993|9007199254740993");
  }

  @Test
  void aPipelinesVariableReachesAScriptThatHasWaited() {
    HopTrial trial =
        input()
            .then(
                "set", "ScriptValueMod", tab(0, "_transform_.getPipeline().setVariable('LAST', n)"))
            .then(
                "x",
                "ScriptValueMod",
                tab(0, "if (n == 3) var last = _transform_.getPipeline().getVariable('LAST')")
                    + gives("last", "Integer"));
    assertThat(lastField(trial.rows("x"))).containsExactly("~", "~", "3");
  }

  @Test
  void aRowThatThrowsGoesToTheErrorHopButAnErrorStatusEndsTheRun() {
    assertThat(
            lastField(
                input()
                    .then("x", "ScriptValueMod", tab(0, "if (n == 2) throw 'no'"))
                    .errors("x", "bad", "descriptions_valuename=why")
                    .rows("bad")))
        .containsExactly("line 1 of the script: no");
    assertThat(
            input()
                .then("x", "ScriptValueMod", tab(0, "pipeline_Status = ERROR_PIPELINE"))
                .errors("x", "bad", "")
                .failure())
        .contains("ERROR_PIPELINE");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if (n > 9) fireToDB('a', 'b')",
        "_transform_.getPipeline().stopAll()",
        "var p = _transform_.getPipeline(); p.getResult()",
        "String(_transform_)",
        "org.apache.hop.core.Const.isLinux()",
        "java.lang.System.setProperty('a', 'b')",
        "getVariable(s, '')",
        "var x = <a/>"
      })
  void whatAScriptWouldLackIsRefusedBeforeTheRun(String script) {
    assertThat(input().then("x", "ScriptValueMod", tab(0, script)).refusal())
        .contains("x: line 1 of the script", "not supported");
  }

  @Test
  void aScriptsOwnFunctionsAndTabsThatNeverRunAreNotRefused() {
    assertThat(
            lastField(
                input()
                    .then(
                        "x",
                        "ScriptValueMod",
                        tab(-1, "fireToDB()")
                            + tab(
                                0,
                                "function touch(x) { return {touch: x + 1} } var v = touch(n).touch")
                            + gives("v", "Integer"))
                    .rows("x")))
        .containsExactly("2", "3", "4");
  }
}
