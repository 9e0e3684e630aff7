package dev.millrace.hop.web.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonOutputsTest {
  private static final String ID = " fields{field{name=id element=id}} ";

  @TempDir Path folder;

  private HopTrial three() {
    return new HopTrial(folder).grid("in", "id: Integer, g: String", "1|a", "2|a", "3|b");
  }

  private String text(String file) throws IOException {
    return Files.readString(folder.resolve(file));
  }

  @Test
  void aBlockComesWithItsLastRowOrWithNullsIfItIsNotFull() {
    assertThat(
            three()
                .then("out", "JsonOutput", "operation_type=outputvalue nrRowsInBloc=2" + ID)
                .rows("out"))
        .containsExactly(
            "id: integer, g: text, outputValue: text",
            "2|a|{\"data\":[{\"id\":1},{\"id\":2}]}",
            "~|~|{\"data\":[{\"id\":3}]}");
  }

  @Test
  void thePlainOutputSpellsValuesAndOrdersKeysAsHopDoes() {
    assertThat(
            new HopTrial(folder)
                .grid(
                    "in",
                    "x: Number, day: Date yyyy/MM/dd, t: String",
                    "20000000|2024/03/05|5 €",
                    "||")
                .then(
                    "out",
                    "JsonOutput",
                    "operation_type=outputvalue nrRowsInBloc=1 jsonBloc= fields{field{name=x element=c}"
                        + " field{name=day element=b} field{name=t element=a}}")
                .rows("out"))
        .map(row -> row.substring(row.lastIndexOf('|') + 1))
        .endsWith(
            "{\"\":[{\"a\":\"5 \\u20AC\",\"b\":\"2024\\/03\\/05\",\"c\":2.0E7}]}",
            "{\"\":[{\"a\":null,\"b\":null,\"c\":null}]}");
  }

  @Test
  void eachBlockIsANumberedFileAlsoInTheFormOfOlderVersions() throws IOException {
    three()
        .then("out", "JsonOutput", "nrRowsInBloc=2 file{name=${HERE}/o extention=js split=N}" + ID)
        .run();
    assertThat(text("o_0.js")).isEqualTo("{\"data\":[{\"id\":1},{\"id\":2}]}");
    assertThat(text("o_1.js")).isEqualTo("{\"data\":[{\"id\":3}]}");
  }

  @Test
  void appendingAddsAWholeDocument() throws IOException {
    HopTrial trial = three().then("out", "JsonOutput", "fileName=${HERE}/o fileAppended=Y" + ID);
    trial.run();
    trial.run();
    assertThat(text("o")).isEqualTo("{\"data\":[{\"id\":1},{\"id\":2},{\"id\":3}]}".repeat(2));
  }

  @Test
  void noRowsGiveAnEmptyFileOrNone() throws IOException {
    new HopTrial(folder)
        .grid("in", "id: Integer")
        .then("plain", "JsonOutput", "fileName=${HERE}/none doNotOpenNewFileInit=Y" + ID)
        .then("split", "JsonOutput", "fileName=${HERE}/part nrRowsInBloc=2" + ID)
        .then("out", "EnhancedJsonOutput", "file{name=${HERE}/empty}" + ID)
        .run();
    assertThat(text("part_0")).isEmpty();
    assertThat(folder.resolve("none")).doesNotExist();
    assertThat(text("empty")).isEmpty();
  }

  @Test
  void aGroupOfOneRowIsNoArray() {
    String options =
        "operation_type=outputvalue json_size_field=size key_fields{key_field{key_field_name=g}}";
    assertThat(three().then("out", "EnhancedJsonOutput", options + ID).rows("out"))
        .containsExactly(
            "g: text, outputValue: text, size: integer",
            "a|[{\"id\":1},{\"id\":2}]|19",
            "b|{\"id\":3}|8");
  }

  @Test
  void aSingleItemHasAnArrayForEachFieldThatIsNoKey() {
    assertThat(
            new HopTrial(folder)
                .grid("in", "id: Integer, g: String", "1|a", "2|a", "|b")
                .then(
                    "out",
                    "EnhancedJsonOutput",
                    "operation_type=outputvalue use_single_item_per_group=Y jsonBloc=r"
                        + " key_fields{key_field{key_field_name=g}} fields{field{name=g} field{name=id}}")
                .rows("out"))
        .endsWith("a|{\"r\":{\"g\":\"a\",\"id\":[1,2]}}", "b|{\"r\":{\"g\":\"b\",\"id\":[]}}");
  }

  @Test
  void fragmentsAreNestedOrMergedAndBlanksAreLeftOut() {
    assertThat(
            new HopTrial(folder)
                .grid(
                    "in",
                    "a: String, b: String, c: String",
                    "x|[1.50, {}]|{\"a\": 7, \"d\": null}",
                    "||")
                .then(
                    "out",
                    "EnhancedJsonOutput",
                    "operation_type=outputvalue fields{field{name=a remove_if_blank=Y}"
                        + " field{name=b json_fragment=Y} field{name=c json_fragment=Y is_without_enclosing=Y}}")
                .rows("out"))
        .endsWith("[{\"a\":7,\"b\":[1.5,{}],\"d\":null},{}]");
  }

  @Test
  void splitFilesAreIndentedAsJacksonDoes() throws IOException {
    three()
        .then(
            "out",
            "EnhancedJsonOutput",
            "jsonBloc=r json_prittified=Y file{name=${HERE}/o extension=json split_output_after=2}"
                + ID)
        .then("after", "Dummy", "")
        .run();
    assertThat(text("o_0.json"))
        .isEqualTo("{\n  \"r\" : [ {\n    \"id\" : 1\n  }, {\n    \"id\" : 2\n  } ]\n}");
    assertThat(text("o_1.json")).isEqualTo("{\n  \"r\" : {\n    \"id\" : 3\n  }\n}");
  }

  @Test
  void groupsInAFileAreRefused() {
    String options = "file{name=o} key_fields{key_field{key_field_name=g}}";
    assertThat(three().then("out", "EnhancedJsonOutput", options + ID).refusal())
        .contains("writing groups to a file");
  }
}
