package dev.millrace.hop.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoiningTest {
  @TempDir Path folder;

  private HopTrial both(String type, String options) {
    return new HopTrial(folder)
        .grid("a", "id: Integer, v: String", "|none", "1|x", "3|y")
        .grid("b", "id: Integer, v: String", "|nil", "2|p", "3|q/", "3|")
        .hop("a", "j")
        .then("j", type, options);
  }

  @Test
  void aMergeJoinMatchesNullsAndKeepsTheOrderOfTheKeys() {
    String options = "transform1=a transform2=b keys_1{key=id} keys_2{key=id} join_type=";

    assertThat(both("MergeJoin", options + "'FULL OUTER'").rows("j"))
        .containsExactly(
            "id: integer, v: text, id_1: integer, v_1: text",
            "~|none|~|nil",
            "1|x|~|~",
            "~|~|2|p",
            "3|y|3|q/",
            "3|y|3|~");
    assertThat(both("MergeJoin", options + "INNER").rows("j")).hasSize(4);
  }

  @Test
  void aLookupTakesTheLastMatchAndItsDefaultOnlyWhereThereIsNone() {
    assertThat(
            both(
                    "StreamLookup",
                    "from=b lookup{key{name=id field=id} value{name=v rename=v default=? type=String}}")
                .rows("j"))
        .containsExactly("id: integer, v: text, v_1: text", "~|none|nil", "1|x|?", "3|y|~");
  }

  @Test
  void aLookupConvertsItsKeyToTheTypeOfTheOther() {
    HopTrial trial =
        new HopTrial(folder)
            .grid("table", "code: String, n: Integer, day: Date yyyy-MM-dd", "7|70|2024-01-02")
            .grid("in", "id: Integer", "7", "8")
            .then(
                "j",
                "StreamLookup",
                "from=table lookup{key{name=id field=code} value{name=n default=0 type=Integer} value{name=day default=never type=Date}}")
            .hop("table", "j");

    assertThat(trial.rows("j")).endsWith("7|70|2024-01-02T00:00:00", "8|0|~");
  }

  @Test
  void joinRowsPutsItsMainInputFirst() {
    assertThat(
            both("JoinRows", "main=b compare{condition{leftvalue=id function=< rightvalue=id_1}}")
                .rows("j"))
        .containsExactly("id: integer, v: text, id_1: integer, v_1: text", "2|p|3|y");
  }

  @Test
  void appendGivesTheHeadFirst() {
    assertThat(both("Append", "head_name=b tail_name=a").rows("j"))
        .hasSize(8)
        .endsWith("3|~", "~|none", "1|x", "3|y");
  }

  @Test
  void mergeRowsFlagsRowsInTheOrderOfTheirKeys() {
    assertThat(both("MergeRows", "reference=a compare=b flag_field=f keys{key=id}").rows("j"))
        .containsExactly(
            "id: integer, v: text, f: text",
            "~|nil|identical",
            "1|x|deleted",
            "2|p|new",
            "3|q/|identical",
            "3|~|new");
  }

  @Test
  void mergeRowsCanSayWhatHasChanged() {
    String options =
        """
        reference=a compare=b flag_field=f diff-field=d keys{key=id} values{value=v}
        passthrough-fields{passthrough-field{sourceField=v renameTo=was referenceField=Y}
          passthrough-field{sourceField=v renameTo=now}}
        """;

    assertThat(both("MergeRows", options).rows("j"))
        .startsWith("id: integer, v: text, d: text, f: text, was: text, now: text")
        .contains("1|x|{\"changes\":[]}|deleted|x|~")
        .endsWith(
            "3|q/|{\"changes\":[{\"v\":{\"from\":\"y\",\"to\":\"q\\/\"}}]}|changed|y|q/",
            "3|~|{\"changes\":[]}|new|~|~");
  }

  @Test
  void inputsWithOtherFieldsMustBeAligned() {
    Function<String, HopTrial> merge =
        aligns ->
            new HopTrial(folder)
                .grid("a", "id: Integer, x: String", "1|x")
                .grid("b", "y: String, id: String", "y|1")
                .then(
                    "j",
                    "MergeRows",
                    "reference=a compare=b flag_field=f keys{key=id} values{value=x} align_input_layouts="
                        + aligns)
                .hop("a", "j");

    assertThat(merge.apply("N").refusal()).contains("must have the same fields");
    assertThat(merge.apply("Y").rows("j"))
        .containsExactly("id: integer, x: text, y: text, f: text", "1|~|y|changed");
  }

  @Test
  void anInputThatIsSwitchedOffLosesNoRowsOfTheOther() {
    BiFunction<String, String, HopTrial> trial =
        (type, options) ->
            new HopTrial(folder)
                .grid("a", "id: Integer", "1")
                .then("j", type, options)
                .grid("off", "id: Integer", "2")
                .add("b", "Dummy", "")
                .hop("off", "b", false)
                .hop("b", "j");

    assertThat(trial.apply("Append", "head_name=b tail_name=a").rows("j")).endsWith("1");
    assertThat(
            trial
                .apply(
                    "StreamLookup", "from=b lookup{key{name=id field=id} value{name=v default=?}}")
                .rows("j"))
        .endsWith("1|?");
    assertThat(trial.apply("MergeRows", "reference=a compare=b").refusal())
        .contains("not supported");
  }

  private HopTrial threeInputs(String type, String options) {
    return new HopTrial(folder)
        .grid("a", "k: Integer, v: String", "1|a", "2|b", "2|c")
        .then("t", type, options)
        .grid("b", "k: Number", "2", "2.5")
        .hop("b", "t")
        .grid("c", "id: Integer, v: String", "0|w", "2|x", "2|y")
        .hop("c", "t");
  }

  @Test
  void aMultiwayJoinGoesThroughItsFirstInputFastest() {
    String options = " transforms{transform=a transform=b transform=c} keys{key=k key=k key=id}";
    assertThat(threeInputs("MultiwayMergeJoin", "join_type='FULL OUTER'" + options).rows("t"))
        .map(row -> row.replace(".0", ""))
        .containsExactly(
            "k: integer, v: text, k_1: number, id: integer, v_1: text",
            "~|~|~|0|w",
            "1|a|~|~|~",
            "2|b|2|2|x",
            "2|c|2|2|x",
            "2|b|2|2|y",
            "2|c|2|2|y",
            "~|~|2.5|~|~");
    assertThat(threeInputs("MultiwayMergeJoin", "join_type=INNER" + options).rows("t")).hasSize(5);
  }

  @Test
  void mergedSchemasHaveTheFieldsOfAllAndTextWhereTypesDiffer() {
    String options = "transforms{transform{name=a} transform{name=b} transform{name=c}}";
    assertThat(threeInputs("StreamSchema", options).rows("t"))
        .startsWith("k: text, v: text, id: integer")
        .contains("1|a|~", "2.5|~|~", "~|w|0")
        .hasSize(9);
  }
}
