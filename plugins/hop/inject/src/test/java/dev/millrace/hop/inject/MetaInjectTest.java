package dev.millrace.hop.inject;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.XmlFile;
import dev.millrace.hop.fixtures.HopTrial;
import dev.millrace.hop.project.Passwords;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetaInjectTest {
  private static final String TEMPLATE = "filename=${HERE}/t.hpl ";
  private static final String SAVED = "target_file=${HERE}/saved.hpl no_execution=Y ";

  @TempDir Path folder;

  private HopTrial pipeline() {
    return new HopTrial(folder);
  }

  /** Each is as {@code transform KEY source field}, or with - and a constant. */
  private static String inject(String... mappings) {
    return Stream.of(mappings)
        .map(each -> each.split(" ", 4))
        .map(
            parts ->
                "mapping{target_transform_name=%s target_attribute_key=%s source_transform=%s source_field='%s'}"
                    .formatted(parts[0], parts[1], parts[2].replace("-", ""), parts[3]))
        .collect(joining(" ", TEMPLATE + "mappings{", "} "));
  }

  /** Each field is as {@code name Type}. */
  private static String back(String transform, String... fields) {
    return Stream.of(fields)
        .map(each -> each.split(" ", 2))
        .map(
            parts ->
                "source_output_field{source_output_field_name=%s source_output_field_type=%s}"
                    .formatted(parts[0], parts[1]))
        .collect(joining(" ", "source_transform=" + transform + " source_output_fields{", "} "));
  }

  private Options saved() throws IOException {
    return XmlFile.read(folder.resolve("saved.hpl"), "pipeline").parse().child("transform");
  }

  private HopTrial csv(String readBack) {
    pipeline().write("in.csv", "id;day\n2;2024-03-05\n1;2024-03-06\n");
    pipeline()
        .add("read", "CSVInput", "header=Y enclosure='\"'")
        .then("sort", "SortRows", "")
        .save("t.hpl");
    return pipeline()
        .grid(
            "layout",
            "name: String, type: String, mask: String",
            "id|integer|#",
            "day|Date|yyyy-MM-dd")
        .then(
            "inject",
            "MetaInject",
            inject(
                    "read FILENAME - ${HERE}/in.csv",
                    "read DELIMITER - ;",
                    "read INPUT_NAME layout name",
                    "read FIELD_TYPE layout type",
                    "read INPUT_FORMAT layout mask",
                    "sort NAME - id")
                + readBack);
  }

  private void constants(String fields) {
    pipeline().add("g", "RowGenerator", "limit=1 fields{" + fields + "}").save("t.hpl");
  }

  @Test
  void rowsAndConstantsFillATemplateWhoseRowsComeBack() {
    assertThat(csv(back("sort", "day Date", "ID Integer")).rows("inject"))
        .containsExactly(
            "day: timestamp, ID: integer", "2024-03-06T00:00:00|1", "2024-03-05T00:00:00|2");
  }

  @Test
  void listedFieldsMustAgreeWithTheTemplateWhereThatCouldBeNoticed() {
    String write = "separator=, header=Y format=UNIX file{name=${HERE}/out extention=csv} ";
    assertThat(csv(back("sort", "id String")).then("end", "Dummy", "").failure())
        .contains("{id: integer, day: timestamp}", "lists {id: text}");
    assertThat(csv(back("sort", "id Integer")).then("out", "TextFileOutput", write).failure())
        .contains("make its output fields agree");
    assertThat(csv(back("sort")).then("out", "TextFileOutput", write).refusal())
        .contains("whose fields are not listed");
    String both = back("sort", "id Integer", "day Date");
    assertThat(csv(both).then("out", "TextFileOutput", write).failure())
        .contains("the format of \"day\"");
    String formats = "fields{field{name=id} field{name=day type=Date format=dd.MM.}}";
    csv(both).then("out", "TextFileOutput", write + formats).run();
    assertThat(folder.resolve("out.csv")).hasContent("id,day\n1,06.03.\n2,05.03.");
  }

  @Test
  void aRowEditsTheItemAtItsPlaceAndTheListEndsWithTheRows() {
    constants("field{name=a type=Integer nullif=1} field{name=b nullif=kept} field{name=c}");
    HopTrial trial =
        pipeline()
            .grid("v", "value: String", "7", "")
            .then(
                "inject",
                "MetaInject",
                inject("g nullif v value") + back("g", "a Integer", "b String"));
    assertThat(trial.rows("inject")).containsExactly("a: integer, b: text", "7|kept");
    assertThat(trial.then("result", "RowsToResult", "").rows("result")).hasSize(2);
  }

  @Test
  void rowsStreamIntoATemplate() {
    pipeline()
        .add("in", "Injector", "fields{field{name=n type=Integer}}")
        .then("keep", "FilterRows", "")
        .save("t.hpl");
    String condition =
        HopTrial.xml("condition{leftvalue=n function=&gt; value{type=Integer text=1}}")
            .replace("&amp;", "&");
    assertThat(
            pipeline()
                .grid("data", "n: Integer", "1", "2", "3")
                .hop("data", "inject")
                .grid("rule", "xml: String", condition)
                .then(
                    "inject",
                    "MetaInject",
                    inject("keep CONDITION rule xml")
                        + back("keep", "n Integer")
                        + "stream_source_transform=data stream_target_transform=in")
                .rows("inject"))
        .containsExactly("n: integer", "2", "3");
  }

  @Test
  void aSourceWithNoRowsStopsTheInjectionUnlessThatIsAllowed() {
    constants("field{name=a nullif=x}");
    for (String allowed : new String[] {"N", "Y"}) {
      assertThat(
              pipeline()
                  .grid("none", "value: String")
                  .hop("none", "inject")
                  .grid("count", "n: Integer", "2")
                  .then(
                      "inject",
                      "MetaInject",
                      inject("g nullif none value", "g limit count n")
                          + back("g", "a String")
                          + "allow_empty_stream_on_execution="
                          + allowed)
                  .rows("inject"))
          .hasSize(allowed.equals("Y") ? 3 : 1);
    }
  }

  @Test
  void emptyTextClearsAnOptionAndNullLeavesIt() {
    pipeline().write("in.csv", "\"a\"\tb\n");
    pipeline()
        .add("read", "CSVInput", "enclosure='\"' fields{field{name=x} field{name=y}}")
        .save("t.hpl");
    String file = "read FILENAME - ${HERE}/in.csv";
    String tab = "read DELIMITER - $[09]";
    String back = back("read", "x String", "y String");

    for (String constant : List.of("", "${QUOTE}")) {
      HopTrial trial =
          pipeline()
              .parameter("QUOTE", "")
              .add(
                  "inject", "MetaInject", inject(file, tab, "read ENCLOSURE - " + constant) + back);
      assertThat(trial.rows("inject")).endsWith(constant.isEmpty() ? "a|b" : "\"a\"|b");
    }
    for (String empty : List.of("N", "Y")) {
      HopTrial trial =
          pipeline()
              .add(
                  "v",
                  "DataGrid",
                  "fields{field{name=quote type=String set_empty_string=%s}} data{line{item=}}"
                      .formatted(empty))
              .then("inject", "MetaInject", inject(file, tab, "read ENCLOSURE v quote") + back);
      assertThat(trial.rows("inject")).endsWith(empty.equals("N") ? "a|b" : "\"a\"|b");
    }
  }

  @Test
  void severalSourcesFillAReaderASelectionASortAndAWriter() {
    pipeline().write("in.txt", "id|who|junk\n2|Bo|x\n10|Ann|y\n");
    pipeline()
        .add("read", "TextFileInput2", "file_type=CSV header=Y nr_headerlines=1 format=mixed")
        .then("pick", "SelectValues", "")
        .then("sort", "SortRows", "")
        .then("write", "TextFileOutput", "header=Y format=UNIX separator=, file{extention=txt}")
        .save("t.hpl");
    pipeline()
        .grid("layout", "name: String, type: String", "id|Integer", "who|String", "junk|String")
        .hop("layout", "inject")
        .grid("kept", "name: String, as: String", "who|name", "id|")
        .hop("kept", "inject")
        .grid("order", "name: String, up: Boolean", "id|N")
        .parameter("NONE", "")
        .then(
            "inject",
            "MetaInject",
            inject(
                "read FILENAME - ${HERE}/in.txt",
                "read SEPARATOR - |",
                "read FIELD_NAME layout name",
                "read FIELD_TYPE layout type",
                "read FIELD_FORMAT - #",
                "pick FIELD_NAME kept name",
                "pick FIELD_RENAME kept as",
                "sort NAME order name",
                "sort SORT_ASCENDING order up",
                "write FILENAME - ${HERE}/out.csv",
                "write EXTENSION - ${NONE}",
                "write SEPARATOR - ;"))
        .run();

    assertThat(folder.resolve("out.csv")).hasContent("name;id\nAnn;10\nBo;2");
  }

  @Test
  void explainSaysThatARunOfTheTemplateCannotBeTakenBack() {
    constants("field{name=a}");
    assertThat(pipeline().add("inject", "MetaInject", TEMPLATE).explain())
        .endsWith("cannot take back:\n  inject can run files that commit on their own\n");
    assertThat(pipeline().add("inject", "MetaInject", TEMPLATE + SAVED).explain())
        .endsWith("leaves nothing behind.\n");
  }

  @Test
  void aSavedValueStaysTextAndReplacesItsOlderForms() throws IOException {
    pipeline()
        .add(
            "read",
            "TextFileInput2",
            "file{name=a filemask=x name=b filemask=y type=CSV compression=None}")
        .save("t.hpl");
    String markup = "</name><type>Shell</type>&amp;\r\n";
    pipeline()
        .grid("v", "name: String, on: Boolean", "first|Y", markup + "|N")
        .then(
            "inject",
            "MetaInject",
            inject("read FILENAME v name", "read HEADER_PRESENT v on", "read FILE_TYPE - Fixed")
                + SAVED)
        .run();
    Options saved = saved();
    assertThat(saved.all("files/file/name").stream().map(Options::text))
        .containsExactly("first", markup);
    assertThat(saved.all("files/file/filemask").stream().map(Options::text))
        .containsExactly("x", "y");
    assertThat(saved.all("file/*").stream().map(Options::tag)).containsExactly("compression");
    assertThat(saved.text("header") + saved.text("file_type")).isEqualTo("YFixed");
  }

  @Test
  void whatCanBeToldWithoutTheRowsIsRefusedBeforeTheRun() {
    pipeline()
        .add("read", "CSVInput", "")
        .then("sap", "SapLookup", "")
        .then("sort", "SortRows", "novel=1")
        .save("t.hpl");
    assertThat(refusal(inject("read FILE_NAME v name") + SAVED))
        .contains("t.hpl", "the injection key \"FILE_NAME\" of CSVInput", "\"FILENAME\"");
    assertThat(refusal(inject("sap HOST v name") + SAVED))
        .contains("injecting into the type SapLookup is not supported");
    assertThat(refusal(inject("read FIELD_TYPE - Strnig") + SAVED))
        .contains("read: FIELD_TYPE: \"Strnig\"", "\"String\"");
    assertThat(refusal(inject("read FILENAME v name", "sort NAME v name")))
        .contains("sap: the type SapLookup is not supported", "sort: the option novel")
        .doesNotContain("read:");
    assertThat(refusal(TEMPLATE + back("nowhere"))).contains("no transform \"nowhere\"");
  }

  private String refusal(String options) {
    return pipeline()
        .grid("v", "name: String", "x")
        .then("inject", "MetaInject", options)
        .refusal();
  }

  @Test
  void anInjectedOptionThatIsNotSupportedFailsTheRunAndSavesNothing() {
    constants("field{name=a}");
    assertThat(
            pipeline()
                .grid("v", "on: Boolean", "Y")
                .then(
                    "inject",
                    "MetaInject",
                    inject("g never_ending v on") + "target_file=${HERE}/saved.hpl")
                .failure())
        .contains("generating rows without end is not supported");
    assertThat(folder.resolve("saved.hpl")).doesNotExist();
  }

  @Test
  void aRowCannotReadASecretVariable() {
    constants("field{name=a}");
    assertThat(
            pipeline()
                .given("DB_PASSWORD", "hunter2-hunter2")
                .given("HARMLESS", "${DB_PASSWORD}")
                .grid("v", "value: String", "%%HARMLESS%%")
                .then("inject", "MetaInject", inject("g limit v value"))
                .failure())
        .contains("may be a secret")
        .doesNotContain("hunter2");
  }

  @Test
  void noSavedFileHoldsAPasswordInTheClear() throws IOException {
    pipeline().add("read", "ExcelInput", "").save("t.hpl");
    HopTrial trial =
        pipeline()
            .given("API_TOKEN", "hunter2-hunter2")
            .add(
                "inject",
                "MetaInject",
                inject("read PASSWORD - sesame", "read FILENAME - ${HERE}/${API_TOKEN}") + SAVED);
    trial.run();
    assertThat(saved().text("file/name")).isEqualTo(folder + "/${API_TOKEN}");
    assertThat(saved().text("password")).startsWith("Encrypted ");
    assertThat(Passwords.plain(saved().text("password"))).isEqualTo("sesame");
    assertThat(trial.convert()).contains("t.hpl").doesNotContain("sesame", "hunter2");
  }

  @Test
  void anInjectedNameStaysANameInSql() {
    pipeline()
        .write(
            "metadata/rdbms/db.json",
            """
            {"name": "db", "rdbms": {"SQLITE": {"pluginId": "SQLITE", "databaseName": "${HERE}/t.db"}}}""");
    pipeline()
        .write("project-config.json", "{\"metadataBaseFolder\": \"${PROJECT_HOME}/metadata\"}");
    pipeline()
        .grid("g", "n: Integer", "5")
        .then("out", "TableOutput", "connection=db auto_update_table_structure=Y")
        .save("t.hpl");
    pipeline()
        .grid("v", "name: String", "a (n); drop table b; --")
        .then("inject", "MetaInject", inject("out TARGET_TABLE v name"))
        .run();
    assertThat(
            pipeline()
                .add("in", "TableInput", "connection=db sql='select name from sqlite_master'")
                .rowsInAnyRun("in"))
        .containsExactly("name: text", "a (n); drop table b; --");
  }

  @Test
  void aTemplateThatNamesItselfDoesNotRunForEver() {
    pipeline().add("again", "MetaInject", TEMPLATE).save("t.hpl");
    assertThat(pipeline().add("inject", "MetaInject", TEMPLATE).failure()).contains("t.hpl");
  }

  @Test
  void everyTypeInTheTableHasKeysThatCanBeRead() {
    assertThat(InjectionKeys.types())
        .contains("CSVInput", "getXMLData")
        .allSatisfy(
            type -> {
              Options transform = Options.none();
              transform.make("type").set(type);
              assertThat(InjectionKeys.of(transform).all())
                  .extracting(key -> key.name() + key.path())
                  .isNotEmpty()
                  .doesNotHaveDuplicates();
            });
  }
}
