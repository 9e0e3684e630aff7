package dev.millrace.hop.rows;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterRowsTest {
  @TempDir Path folder;

  private HopTrial filter(String condition, String more) {
    return new HopTrial(folder)
        .given("LEAST", "6")
        .grid(
            "in",
            "id: Integer, n: Integer, m: Number, s: String",
            "1|5|5|a;b",
            "2|||",
            "3|50|7.5|Cab",
            "4|7||x")
        .then("f", "FilterRows", more + " compare{condition{" + condition + "}}");
  }

  private static String ids(List<String> rows) {
    return rows.stream().skip(1).map(row -> row.substring(0, 1)).collect(joining());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          leftvalue=n function=<> value{type=Integer text=5}                 | 234
          leftvalue=n function=< value{type=Integer text=7}                  | 1
          negated=Y leftvalue=n function=< value{type=Integer text=7}        | 234
          leftvalue=n function== value{type=Integer isnull=Y}                | 2
          leftvalue=N function=> value{type=Integer text=${LEAST}}           | 34
          leftvalue=n function=>= value{type=Number text=7.4}                | 3
          leftvalue=n function== value{type=String text=50}                  | 3
          leftvalue=n function== rightvalue=m                                | 12
          leftvalue=n function=> rightvalue=m                                | 34
          leftvalue=n function=>= rightvalue=m                               | 1234
          leftvalue=n function=<= rightvalue=m                               | 1
          leftvalue=s function='IS NULL' value{type=Integer text=leftover}   | 2
          leftvalue=s function='IN LIST' value{type=String text=x;a\\;b}     | 14
          leftvalue=n function='IN LIST' value{type=String text=5;${LEAST};7} | 14
          leftvalue=m function='ENDS WITH' value{type=String text=.0}        | 1
          leftvalue=s function='STARTS WITH' value{type=String text=C}       | 3
          leftvalue=n function=CONTAINS value{type=Integer text=5}           | 13
          leftvalue=s function=LIKE value{type=String text=?a%}              | 3
          leftvalue=s function=REGEXP value{type=String text=(?i)c.(?=b).}   | 3
          function=TRUE                                                      | 1234
          negated=Y function==                                               | ""
          """)
  void aComparisonKeepsTheRowsThatHopKeeps(String condition, String kept) {
    assertThat(ids(filter(condition, "").rows("f"))).isEqualTo(kept);
  }

  @ParameterizedTest
  @CsvSource({"OR, AND, 3", "OR, AND NOT, 1", "XOR, XOR, 14", "OR NOT, AND, 4", "AND, OR, 34"})
  void conditionsJoinFromTheLeft(String first, String second, String kept) {
    String parts =
        """
        conditions{condition{leftvalue=n function== value{type=Integer text=5}}
          condition{operator='%s' leftvalue=n function== value{type=Integer text=50}}
          condition{operator='%s' leftvalue=n function=> value{type=Integer text=6}}}
        """;
    assertThat(ids(filter(parts.formatted(first, second), "").rows("f"))).isEqualTo(kept);
  }

  @Test
  void eachTargetGetsItsOwnRows() {
    HopTrial trial =
        filter("leftvalue=m function='IS NULL'", "send_true_to=yes send_false_to=no")
            .then("no", "Dummy", "")
            .hop("f", "yes")
            .add("yes", "Dummy", "");

    assertThat(ids(trial.rows("yes"))).isEqualTo("24");
    assertThat(ids(trial.rows("no"))).isEqualTo("13");
  }

  @Test
  void aTargetThatIsGoneIsNone() {
    HopTrial trial =
        filter("leftvalue=m function='IS NULL'", "send_true_to=gone").then("next", "Dummy", "");

    assertThat(ids(trial.rows("next"))).isEqualTo("24");
  }
}
