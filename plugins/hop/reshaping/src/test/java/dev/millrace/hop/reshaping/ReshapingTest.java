package dev.millrace.hop.reshaping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReshapingTest {
  @TempDir Path folder;

  private List<String> rows(String type, String options, String fields, String... rows) {
    return new HopTrial(folder).grid("in", fields, rows).then("x", type, options).rows("x");
  }

  @Test
  void clonesFollowTheirRowAndCanBeFlaggedAndNumbered() {
    assertThat(
            rows(
                "CloneRow",
                "nrcloneinfield=Y nrclonefield=n addcloneflag=Y cloneflagfield=n addclonenum=Y clonenumfield=at",
                "n: Integer",
                "2",
                "-1"))
        .containsExactly(
            "n: integer, n_1: boolean, at: integer",
            "2|false|0",
            "2|true|1",
            "2|true|2",
            "-1|false|0");
    assertThat(rows("CloneRow", "nrclones=1 nrclonefield=left", "n: Integer", "7"))
        .containsExactly("n: integer", "7", "7");
  }

  @Test
  void piecesAreNumberedWithinARowOrThroughout() {
    String options = "splitfield=s delimiter=. newfield=p rownum=Y rownum_field=n resetrownumber=";
    assertThat(rows("SplitFieldToRows3", options + "Y", "s: String", "a.", ""))
        .containsExactly("s: text, p: text, n: integer", "a.|a|1", "a.||2", "~|~|1");
    assertThat(rows("SplitFieldToRows3", options + "N", "s: String", "a.b", "c"))
        .endsWith("a.b|b|2", "c|c|3");
  }

  @Test
  void aDelimiterMayBeOneOfJavasRegularExpressions() {
    assertThat(
            rows(
                "SplitFieldToRows3",
                "splitfield=s delimiter='(?=[A-Z])' delimiter_is_regex=Y newfield=p",
                "s: String",
                "AbCd"))
        .containsExactly("s: text, p: text", "AbCd|Ab", "AbCd|Cd");
  }

  @Test
  void aSequenceStartsAgainAtEachChangeEvenToAKeyThatCameBefore() {
    assertThat(
            rows(
                "FieldsChangeSequence",
                "fields{field{name=k}} resultfieldName=n start=3 increment=-2",
                "k: String",
                "a",
                "a",
                "",
                "a"))
        .containsExactly("k: text, n: integer", "a|3", "a|1", "~|3", "a|3");
  }

  @Test
  void leadAndLagStayWithinAdjacentRowsOfAGroup() {
    assertThat(
            rows(
                "AnalyticQuery",
                "group{field{name=k}} fields{field{aggregate=next subject=v type=LEAD valuefield=1} field{aggregate=prior subject=v type=LAG valuefield=1}}",
                "k: String, v: Integer",
                "a|1",
                "a|2",
                "b|3",
                "a|4"))
        .containsExactly(
            "k: text, v: integer, next: integer, prior: integer",
            "a|1|2|~",
            "a|2|~|1",
            "b|3|~|~",
            "a|4|~|~");
  }

  @Test
  void normalisedValuesGoToTheirNamedFieldsInTheFirstOnesType() {
    assertThat(
            rows(
                "Normaliser",
                "typefield=t fields{field{name=a value=x norm=s} field{name=b value=x norm=n} field{name=c value=y norm=n} field{name=d value=y norm=s}}",
                "a: String, b: Integer, c: Integer, d: Integer, id: Integer",
                "p|1|2|3|9"))
        .containsExactly("id: integer, t: text, s: text, n: integer", "9|x|p|1", "9|y|3|2");
  }

  @Test
  void denormalisingKeepsTheLastRowAndTheLastValueOfEachKey() {
    String target =
        "field{field_name=v key_value=%s target_name=%s target_type=%s target_aggregation_type=%s}";
    String fields =
        target.formatted("a", "a", "String", "-")
            + target.formatted("a", "total", "Integer", "SUM")
            + target.formatted("a", "mean", "Integer", "AVERAGE")
            + target.formatted("b", "n", "String", "COUNT_ALL");
    assertThat(
            rows(
                "Denormaliser",
                "key_field=k group{field{name=id}} fields{" + fields + "}",
                "id: Integer, k: String, v: String, note: String",
                "1|a|9|p",
                "1|a|2|q",
                "1|b|no|r",
                "2|a|5|s",
                "2|a||t",
                "1|c|0|u"))
        .containsExactly(
            "id: integer, note: text, a: text, total: integer, mean: integer, n: text",
            "1|r|2|11|5|1",
            "2|t|~|5|5|0",
            "1|u|~|~|~|0");
  }

  @Test
  void denormalisingNoRowsGivesNone() {
    assertThat(
            rows(
                "Denormaliser",
                "key_field=k fields{field{field_name=v key_value=a target_name=a target_type=String}}",
                "k: String, v: String"))
        .containsExactly("a: text");
  }

  private HopTrial five(String type, String options) {
    return new HopTrial(folder)
        .grid("in", "n: Integer, s: String", "1|a", "2|", "3|c", "4|d", "5|e")
        .then("t", type, options);
  }

  @Test
  void flatteningPutsValuesSideBySideAndFillsTheLastRowWithNull() {
    assertThat(five("Flattener", "field_name=s fields{field{name=x} field{name=y}}").rows("t"))
        .containsExactly("n: integer, x: text, y: text", "2|a|~", "4|c|d", "5|e|~");
  }

  @Test
  void onlyTheLastRowIsMarked() {
    assertThat(five("DetectLastRow", "resultfieldname=last").rows("t"))
        .endsWith("4|d|false", "5|e|true")
        .contains("1|a|false");
  }

  @Test
  void aSampleHasItsSizeUnlessThatIsZeroOrBeyondTheRows() {
    String options = "reservoir_sampling{seed=7 sample_size=%s}";
    assertThat(five("ReservoirSampling", options.formatted(2)).rows("t")).hasSize(3);
    assertThat(five("ReservoirSampling", options.formatted("1k")).rows("t"))
        .isEqualTo(five("ReservoirSampling", options.formatted(0)).rows("t"))
        .contains("2|~")
        .hasSize(6);
  }
}
