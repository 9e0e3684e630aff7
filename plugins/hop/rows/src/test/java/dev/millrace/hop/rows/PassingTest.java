package dev.millrace.hop.rows;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PassingTest {
  @TempDir Path folder;

  private HopTrial three(String type, String options) {
    return new HopTrial(folder)
        .grid("in", "s: String, n: Integer", "ab|1", "|2", "b|3")
        .then("t", type, options);
  }

  private HopTrial switched(String options) {
    HopTrial trial = three("SwitchCase", options + " default_target_transform=rest");
    List.of("x", "y.z", "rest").forEach(target -> trial.hop("t", target).add(target, "Dummy", ""));
    return trial;
  }

  private static List<String> targets(HopTrial trial) {
    return Stream.of("x", "y.z", "rest")
        .map(
            target ->
                trial.rows(target).stream()
                    .skip(1)
                    .map(row -> row.substring(row.length() - 1))
                    .collect(joining()))
        .toList();
  }

  @Test
  void aSwitchSendsNullToItsOwnCaseAndOthersToTheDefault() {
    assertThat(
            targets(
                switched(
                    "fieldname=s cases{case{value=b target_transform=x} case{value= target_transform=y.z}}")))
        .containsExactly("3", "2", "1");
  }

  @Test
  void theFirstCaseThatIsContainedWins() {
    assertThat(
            targets(
                switched(
                    "fieldname=s use_contains=Y cases{case{value=a target_transform=rest} case{value=b target_transform=x} case{value=ab target_transform=y.z}}")))
        .containsExactly("3", "", "12");
  }

  @Test
  void aValueMayHaveSeveralTargets() {
    assertThat(
            targets(
                switched(
                    "fieldname=n case_value_type=Integer cases{case{value=02 target_transform=x} case{value=2 target_transform=y.z}}")))
        .containsExactly("2", "2", "13");
  }

  @Test
  void aSequenceStartsAgainAfterItsMaximum() {
    HopTrial trial =
        three("Sequence", "valuename=n use_counter=Y start_at=${FROM} increment_by=3 max_value=10")
            .parameter("FROM", "5");

    assertThat(trial.rows("t"))
        .containsExactly("s: text, n: integer, n_1: integer", "ab|1|5", "~|2|8", "b|3|5");
  }

  @Test
  void aCounterThatIsSharedIsRefused() {
    assertThat(
            three("Sequence", "valuename=a counter_name=c")
                .then("u", "Sequence", "valuename=b counter_name=c")
                .refusal())
        .contains("share is not supported");
  }

  @Test
  void anAbortLetsItsThresholdPass() {
    assertThat(three("Abort", "row_threshold=3").rows("t")).hasSize(4);
    assertThat(three("Abort", "row_threshold=2 message='too many'").failure())
        .contains("row 3: too many");
  }

  @Test
  void anAbortWithoutAnErrorFailsAndSaysWhy() {
    assertThat(three("Abort", "abort_option=SAFE_STOP row_threshold=9").refusal())
        .contains("aborting without an error is not supported");
  }

  @Test
  void aLogPassesRowsOnAndMindsAMissingFieldOnlyWhenOneComes() {
    assertThat(
            three(
                    "WriteToLog",
                    "limitRows=Y logmessage=${Internal.Transform.Partition.ID} fields{field{name=N}}")
                .rows("t"))
        .hasSize(4);
    assertThat(three("WriteToLog", "loglevel=log_level_debug").convert())
        .doesNotContain("type: log");
    assertThat(three("WriteToLog", "fields{field{name=gone}}").failure())
        .contains("unknown field \"gone\"");
  }

  @Test
  void aDelayTakesItsTimeAndUnitFromTheFileOrFromFields() {
    assertThat(three("Delay", "timeout=2 scaletime=minutes").convert()).contains("120000ms");
    assertThat(three("Delay", "timeout_field=n scaletime=milliseconds").rows("t")).endsWith("b|3");
    assertThat(three("Delay", "timeout=0 scaletime_from_field=Y scaletime_field=s").failure())
        .contains("the unit ab");
  }

  private HopTrial meeting(String type, String options) {
    return three(type, options).grid("other", "n: String, b: Boolean", "x|Y").hop("other", "t");
  }

  @Test
  void hopsWithDifferentFieldsMeetWhereNothingNeedsTheFields() {
    assertThat(meeting("Dummy", "").hop("t", "log").add("log", "WriteToLog", "").rows("log"))
        .containsExactlyInAnyOrder(
            "s: text, n: integer, n_1: text, b: boolean",
            "ab|1|~|~",
            "~|2|~|~",
            "b|3|~|~",
            "~|~|x|true");
    meeting("Abort", "row_threshold=4").run();
    assertThat(meeting("Abort", "row_threshold=3 message=four").failure()).contains("four");
  }

  @Test
  void theyAreRefusedWhereALaterTransformNeedsTheFields() {
    assertThat(
            meeting("Dummy", "")
                .hop("t", "sort")
                .add("sort", "SortRows", "fields{field{name=s}}")
                .refusal())
        .contains("must have the same fields");
  }

  @Test
  void theStructureHasARowForEachFieldUnlessNoRowComes() {
    String options = "includeCommentsField=N typeFieldname=kind outputRowcount=Y rowcountField=all";
    assertThat(
            three("Sequence", "valuename=id use_counter=Y start_at=1 increment_by=1")
                .then("meta", "TransformMetaStructure", options + " includeMaskField=N")
                .rows("meta"))
        .containsExactly(
            "Position: integer, Fieldname: text, kind: text, Length: integer, Precision: integer, Origin: text, all: integer",
            "1|s|String|-1|-1|in|3",
            "2|n|Integer|-1|0|in|3",
            "3|id|Integer|-1|0|t|3");
    assertThat(
            new HopTrial(folder)
                .grid("in", "s: String")
                .then("meta", "TransformMetaStructure", options)
                .rows("meta"))
        .hasSize(1);
  }
}
