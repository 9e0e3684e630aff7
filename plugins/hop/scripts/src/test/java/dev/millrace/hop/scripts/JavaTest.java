package dev.millrace.hop.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaTest {
  @TempDir Path folder;

  private HopTrial input() {
    return new HopTrial(folder)
        .grid("in", "id: Integer, day: Date yyyy-MM-dd, name: String", "1|2024-02-28|ann", "2||");
  }

  private static String formula(String name, String type, String code, String replaced) {
    return "formula{field_name=%s value_type=%s formula_string='%s' replace_field=%s value_length=-1}"
        .formatted(name, type, code, replaced);
  }

  @Test
  void formulasSeeOldDatesHopsFunctionAndEachOther() {
    HopTrial trial =
        input()
            .then(
                "x",
                "Janino",
                formula(
                        "next",
                        "Date",
                        "day == null ? null : new java.util.Date(day.getTime() + 86400000L)",
                        "")
                    + formula(
                        "a", "String", "HopFunctions.nvl(name, \"nobody\") // or none", "name")
                    + formula("b", "String", "java.util.Optional.of(name + \"${x}\").get()", "name")
                    + formula("id", "Integer", "next == null ? name.length() : next.getDate()", "")
                    + formula("big", "Boolean", "id > 1", ""));
    assertThat(trial.rows("x"))
        .containsExactly(
            "id: integer, day: timestamp, name: text, next: timestamp, id_1: integer, big: boolean",
            "1|2024-02-28T00:00:00|ann${x}|2024-02-29T00:00:00|29|false",
            "2|~|nobody${x}|~|10|true");
  }

  @Test
  void aFormulaThatThrowsGoesToTheErrorHop() {
    assertThat(
            input()
                .then("x", "Janino", formula("n", "Integer", "name.length()", ""))
                .errors("x", "bad", "")
                .rows("bad"))
        .endsWith("2|~|~")
        .hasSize(2);
  }

  @Test
  void aFilterFillsInVariablesAndRoutesRows() {
    HopTrial trial =
        input()
            .parameter("LEAST", "2")
            .then("x", "JavaFilter", "condition='id >= ${LEAST}' send_true_to=yes send_false_to=no")
            .then("yes", "Dummy", "")
            .hop("x", "no")
            .add("no", "Dummy", "");
    assertThat(trial.rows("yes"))
        .containsExactly("id: integer, day: timestamp, name: text", "2|~|~");
    assertThat(trial.rows("no")).endsWith("1|2024-02-28T00:00:00|ann").hasSize(2);
  }

  @Test
  void aTargetThatWasDeletedMeansNothing() {
    assertThat(
            input()
                .then("x", "JavaFilter", "condition='day == null' send_true_to=gone")
                .then("after", "Dummy", "")
                .rows("after"))
        .endsWith("2|~|~")
        .hasSize(2);
  }

  @Test
  void hopsOwnClassesAreRefused() {
    assertThat(
            input()
                .then("x", "JavaFilter", "condition='org.apache.hop.core.Const.isLinux()'")
                .refusal())
        .contains("org.apache.hop.core.Const", "not supported");
  }
}
