package dev.millrace.hop.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupingTest {
  @TempDir Path folder;

  private HopTrial group(String type, String options, String... rows) {
    return new HopTrial(folder).grid("in", "k: String, n: Integer", rows).then("g", type, options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          SUM; ; integer; 23; ~
          AVERAGE; ; integer; 5; ~
          MEDIAN; ; number; 5.5; ~
          PERCENTILE; 25; number; 2.0; ~
          PERCENTILE_NEAREST_RANK; 50; number; 2.0; ~
          MIN; ; integer; 2; ~
          MAX; ; integer; 10; ~
          COUNT_ALL; ; integer; 4; 0
          COUNT_ANY; ; integer; 6; 1
          COUNT_DISTINCT; ; integer; 3; ~
          FIRST; ; integer; 10; ~
          LAST; ; integer; 9; ~
          FIRST_INCL_NULL; ; integer; ~; ~
          CONCAT_COMMA; ; text; 10, 2, 2, 9; ~
          CONCAT_STRING; +; text; 10+2+2+9; ~
          CONCAT_DISTINCT; +; text; 2+9+10; ~
          CUM_SUM; ; integer; ~; ~
          """)
  void eachAggregateGivesWhatHopGives(String kind, String value, String type, String a, String b) {
    String options =
        "group{field{name=k}} fields{field{aggregate=n subject=n type=%s valuefield=%s}}"
            .formatted(kind, value == null ? "" : value);

    assertThat(group("GroupBy", options, "a|", "a|10", "a|2", "a|2", "a|9", "a|", "b|").rows("g"))
        .containsExactly("k: text, n: " + type, "a|" + a, "b|" + b);
  }

  @Test
  void onlyTheGroupInMemoryJoinsRowsThatAreApart() {
    String options =
        "group{field{name=k}} fields{field{aggregate=all subject=n type=CONCAT_DISTINCT} field{aggregate=d subject=n type=STD_DEV}}";

    assertThat(group("GroupBy", options, "|3", "b|2", "|1").rows("g"))
        .endsWith("~|3|0.0", "b|2|0.0", "~|1|0.0");
    assertThat(group("MemoryGroupBy", options, "|3", "b|2", "|1").rows("g"))
        .containsExactly("k: text, all: text, d: number", "~|13|1.0", "b|2|0.0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"GroupBy", "MemoryGroupBy"})
  void noRowsGiveARowOnlyIfThatIsAskedFor(String type) {
    String fields =
        " fields{field{aggregate=c type=COUNT_ANY} field{aggregate=s subject=n type=SUM}}";

    assertThat(group(type, fields).rows("g")).containsExactly("c: integer, s: integer");
    assertThat(group(type, "give_back_row=Y" + fields).rows("g")).endsWith("0|~");
    assertThat(group(type, "give_back_row=Y group{field{name=k}}" + fields).rows("g"))
        .endsWith("~|0|~");
    assertThat(group(type, "give_back_row=Y group{field{name=k}}" + fields, "a|2").rows("g"))
        .hasSize(2)
        .endsWith("a|1|2");
  }

  @Test
  void allRowsGetTheirGroupsTotalsAndTheirOwnRunningOnes() {
    String options =
        """
        all_rows=Y add_linenr=Y linenr_fieldname=line group{field{name=k}} fields{
          field{aggregate=so_far subject=n type=CUM_SUM} field{aggregate=n subject=n type=SUM}
          field{aggregate=mean subject=n type=CUM_AVG}
          field{aggregate=moving subject=n type=MOVING_AVG valuefield=2}}
        """;

    assertThat(group("GroupBy", options, "a|1", "a|", "a|2", "a|6", "b|4").rows("g"))
        .containsExactly(
            "k: text, n: integer, so_far: integer, n_1: integer, mean: number, moving: number, line: integer",
            "a|1|1|9|1.0|~|1",
            "a|~|1|9|1.0|~|2",
            "a|2|3|9|1.5|1.5|3",
            "a|6|9|9|3.0|4.0|4",
            "b|4|4|4|4.0|~|1");
  }

  @Test
  void withoutKeysAllRowsAreOneGroup() {
    assertThat(
            group(
                    "GroupBy",
                    "all_rows=Y fields{field{aggregate=s subject=n type=SUM}}",
                    "a|1",
                    "b|2")
                .rows("g"))
        .endsWith("a|1|3", "b|2|3");
  }

  @Test
  void afterASortInAnyCaseKeysAndExtremesIgnoreCase() {
    HopTrial trial =
        new HopTrial(folder)
            .grid("in", "k: String, v: String", "a|B", "A|a")
            .then(
                "s",
                "SortRows",
                "fields{field{name=k case_sensitive=N} field{name=v case_sensitive=N}}")
            .then(
                "g",
                "GroupBy",
                "group{field{name=k}} fields{field{aggregate=top subject=v type=MAX}}");

    assertThat(trial.rows("g")).containsExactly("k: text, top: text", "a|B");
  }

  @Test
  void aSampleOfOneValueHasADeviationThatIsNoNumber() {
    assertThat(
            new HopTrial(folder)
                .grid("in", "k: String, n: Integer", "a|1", "b|")
                .then(
                    "t",
                    "GroupBy",
                    "group{field{name=k}} fields{field{aggregate=d subject=n type=STD_DEV_SAMPLE}}")
                .rows("t"))
        .endsWith("a|NaN", "b|~");
  }
}
