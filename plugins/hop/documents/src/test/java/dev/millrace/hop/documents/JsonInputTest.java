package dev.millrace.hop.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonInputTest {
  private static final String ITEMS =
      "fields{field{name=id type=Integer path=$.a[*].id} field{name=tag path=$.a[*].tag repeat=Y}}";

  @TempDir Path folder;

  private HopTrial fromField(String options, String... documents) {
    return new HopTrial(folder)
        .grid("rows", "json: String", documents)
        .then("read", "JsonInput", "IsInFields=Y valueField=json removeSourceField=Y " + options);
  }

  @Test
  void theListsOfThePathsAreTheRowsAndNothingGivesNulls() {
    assertThat(
            fromField(
                    "ignoreMissingPath=Y rownum=Y rownum_field=n " + ITEMS,
                    "{\"a\":[]}",
                    "{\"a\":[{\"id\":1,\"tag\":\"x\"},{\"id\":\"2\"}]}")
                .rows("read"))
        .containsExactly("id: integer, tag: text, n: integer", "~|~|1", "1|x|2", "2|x|3");
  }

  @Test
  void valuesAreConvertedAsInHop() {
    String fields =
        "fields{field{name=o path=$.o} field{name=j type=JSON path=$.o} field{name=t path=$.b} field{name=n type=Number path=$.n decimal=, group=. format=#.#} field{name=d type=Date path=$.d format=dd/MM/yyyy}}";
    assertThat(
            fromField(
                    fields,
                    "{\"o\": {\"u\": \"a/b\"}, \"b\": true, \"n\": \"1,5\", \"d\": \"01/03/2024\"}")
                .rows("read")
                .get(1))
        .isEqualTo("{\"u\":\"a\\/b\"}|{\"u\":\"a/b\"}|true|1.5|2024-03-01T00:00:00");
  }

  @Test
  void anIntegerLosesItsDecimalsAsInHop() {
    assertThat(
            fromField("fields{field{name=n type=Integer path=$[*]}}", "[2.7, -2.7, \"2.7\"]")
                .rows("read"))
        .containsExactly("n: integer", "2", "-2", "2");
  }

  @Test
  void aKeyThatOneItemLacksIsNullUnlessHopFailsToo() {
    String document = "{\"a\":[{\"id\":1},{\"id\":2,\"tag\":\"x\"}]}";
    assertThat(fromField(ITEMS, document).rows("read")).endsWith("1|~", "2|x");
    assertThat(fromField("defaultPathLeafToNull=N " + ITEMS, document).failure())
        .contains("finds 1 values");
    assertThat(
            new HopTrial(folder)
                .grid("rows", "json: JSON", document, "{\"a\":[{\"id\":3}]}")
                .then(
                    "read",
                    "JsonInput",
                    "IsInFields=Y valueField=json removeSourceField=Y defaultPathLeafToNull=N "
                        + ITEMS)
                .rows("read"))
        .endsWith("1|~", "2|x", "3|x");
  }

  @Test
  void filesInAnArchiveAreListedAndReadByTheirNames() throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("my in.zip")))) {
      for (String name : List.of("d/2.json", "1.json", "note.txt")) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(("[\"" + name + "\"]").getBytes(UTF_8));
      }
    }
    String files = "file{name='zip:file://${HERE}/my in.zip' filemask=.*json include_subfolders=Y}";
    String field = " fields{field{name=v path=$[*]}}";
    assertThat(new HopTrial(folder).add("read", "JsonInput", files + field).rows("read"))
        .containsExactly("v: text", "1.json", "d/2.json");
    List<String> rows =
        new HopTrial(folder)
            .add("list", "GetFileNames", files)
            .then("read", "JsonInput", "IsInFields=Y IsAFile=Y valueField=filename" + field)
            .rows("read");
    assertThat(rows.get(2))
        .startsWith("zip:file://" + folder + "/my%20in.zip!/d/2.json|2.json|")
        .endsWith("|d/2.json");
  }

  @Test
  void badDocumentsGoToTheErrorHop() {
    HopTrial trial =
        fromField(
                "fields{field{name=a path=$.a[*]} field{name=b path=$.b[*]}}",
                "{\"a\":[1],\"b\":[2]}",
                "{\"a\":[1],\"b\":[2,3]}",
                "{\"a\":[1]}",
                "{\"a\":[")
            .errors("read", "bad", "descriptions_valuename=why");
    assertThat(trial.rows("read")).containsExactly("a: text, b: text", "1|2");
    assertThat(trial.rows("bad").subList(1, 4))
        .satisfiesExactly(
            row -> assertThat(row).contains("finds 2 values"),
            row -> assertThat(row).contains("finds nothing"),
            row -> assertThat(row).contains("not valid JSON"));
  }

  @Test
  void filesAreReadInNameOrderAndAnEmptyOneFailsUnlessIgnored() {
    String options =
        "ignoreMissingPath=Y shortFileFieldName=file files{file{name=${HERE} filemask=.*json}} "
            + ITEMS;
    HopTrial trial = new HopTrial(folder).add("read", "JsonInput", options);
    trial.write("b.json", "{\"a\":[{\"id\":2}]}");
    trial.write("a.json", "{\"a\":[{\"id\":1}]}");
    trial.write("c.json", "");
    assertThat(trial.failure()).contains("c.json is empty");
    assertThat(
            new HopTrial(folder)
                .add("read", "JsonInput", options + " IsIgnoreEmptyFile=Y")
                .rows("read"))
        .endsWith("1|~|a.json", "2|~|b.json");
    assertThat(fromField("IsAFile=Y ignoreMissingPath=Y " + ITEMS, "${HERE}/b.json").rows("read"))
        .endsWith("2|~");
  }

  @Test
  void anAddressInAFieldIsRefused() {
    assertThat(fromField("readurl=Y " + ITEMS, "x").refusal()).contains("not supported");
  }
}
