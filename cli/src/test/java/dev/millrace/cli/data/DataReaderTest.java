package dev.millrace.cli.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.data.Field;
import dev.millrace.api.profile.ColumnProfile;
import dev.millrace.api.profile.ColumnProfile.Misfit;
import dev.millrace.cli.display.ProfileText;
import dev.millrace.cli.display.SampleTable;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.Profile;
import dev.millrace.engine.Sample;
import dev.millrace.engine.plugin.Catalog;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataReaderTest {
  private static final Catalog CATALOG =
      Catalog.ofClassPath(DataReaderTest.class.getClassLoader(), Map.of());
  private static final Engine ENGINE = new Engine(CATALOG);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "csv-output, a.tsv.gz",
    "json-output, a.jsonl",
    "json-output, a.zip",
    "xml-output, a.xml",
    "excel-output, a.xlsx",
    "parquet-output, a.parquet"
  })
  void everyFormatIsKnownByItsNameAndByItsContent(String output, String name) throws IOException {
    write("in.csv", "id,v\n1,9\n2,n/a\n3,100\n");
    run("write: {type: %s, from: read, with: {file: %s}}".formatted(output, name));
    Path file = folder.resolve(name);
    Path nameless = Files.copy(file, folder.resolve(name.endsWith(".zip") ? "b.zip" : "nameless"));

    for (Path each : List.of(file, nameless)) {
      try (DataReader data = reader(each, null)) {
        assertThat(data.type).isEqualTo(output.replace("output", "input"));
        assertThat(ProfileText.of(data.profile(5)))
            .contains("3 rows, 2 columns", "9    100  (as integer)");
        assertThat(data.preview(2).rows()).containsExactly(List.of(1L, "9"), List.of(2L, "n/a"));
      }
    }
  }

  @Test
  void badRowsAreCountedAndABadValueIsFoundAtItsLineHoweverLate() throws IOException {
    Path file = write("in.csv", "id,v\n1\n" + "1,2\n".repeat(100_000) + "1,oops\n1,2,3\n1,2\n");

    try (DataReader data = reader(file, null)) {
      Profile profile = data.profile(5);

      assertThat(profile.table().rows()).isEqualTo(100_002);
      assertThat(profile.errors().get(0).examples())
          .extracting(Profile.ErrorExample::line)
          .containsExactly(2L, 100_004L);
      assertThat(profile.table().columns().get(1).narrower().get(0).examples())
          .containsExactly(new Misfit("oops", 1, "not an integer", 100_001, null, 100_003L));
    }
  }

  @Test
  void thePipelineNamesTheRowsThatWereFoundInXml() throws IOException {
    Path file = write("a.xml", "<a><open><order id='1'/><order id='2'/></open></a>");

    assertThat(pipeline(file, null)).containsPattern("rows: \"?/a/open/order");
  }

  @Test
  void thePipelineRunsAsPrintedWithAwkwardNames() throws IOException {
    Path file =
        write(
            "a ${b}: \"*\".csv",
            "${x};null;- a: #;\033[0m\n1.234,50;13/02/2024;007;NA\nn/a;01/03/2024;12;DE\n");

    String yaml = pipeline(file, null);

    Path saved = write("p.yaml", yaml);
    assertThat(yaml).doesNotContain("\033");
    assertThat(ENGINE.plan(saved, new Options()).run().succeeded()).isTrue();
    Sample sample = ENGINE.preview(saved, new Options(), "read", 9);
    assertThat(sample.fields())
        .extracting(Field::name)
        .containsExactly("${x}", "null", "- a: #", "\033[0m");
    assertThat(sample.rows())
        .containsExactly(
            List.of(new BigDecimal("1234.50"), LocalDate.of(2024, 2, 13), "007", "NA"),
            Arrays.asList(null, LocalDate.of(2024, 3, 1), "12", "DE"));
  }

  @ParameterizedTest
  @CsvSource({
    "a.csv, 'id,n|1,café|2,ok|', encoding=windows-1252",
    "a.jsonl, '{\"n\": \"café\"}|{\"n\": \"ok\"}|', encoding=windows-1252",
    "a.csv, 'id,n|1|2,ok|', ragged=true"
  })
  void thePipelineFailsOnBadRowsAndNamesTheSettingThatKeepsThem(
      String name, String lines, String setting) throws IOException {
    Path file = Files.writeString(folder.resolve(name), lines.replace('|', '\n'), ISO_8859_1);

    String strict = pipeline(file, null);
    String settled = pipeline(file, null, setting);

    assertThat(strict).contains("1 bad row,", "--with " + setting, "# max-errors: 1");
    assertThat(ENGINE.plan(write("p.yaml", strict), new Options()).run().succeeded()).isFalse();
    assertThat(settled).doesNotContain("#");
    assertThat(ENGINE.preview(write("p.yaml", settled), new Options(), "read", 9).rows())
        .hasSize(2);
  }

  @Test
  void fieldsThatWouldGiveOtherRowsAreLeftOut() throws IOException {
    assertThat(pipeline(write("a.json", "[{\"a\": {\"b\": 1}, \"c\": [2]}]"), null))
        .contains("a.b: integer", "c: json");
    assertThat(pipeline(write("b.json", "[{\"a\": {\"b.c\": 1}}]"), null))
        .doesNotContain("fields:");
  }

  @Test
  void aTableIsReadAndItsPasswordIsNotPrinted() throws IOException {
    write("in.csv", "id\n1\n");
    run("write: {type: table-output, from: read, with: {url: shop.db, table: t, create: true}}");

    assertThat(pipeline(folder.resolve("shop.db"), "t", "password=hunter2"))
        .contains("table: t", "id: integer", "${env:PASSWORD}")
        .doesNotContain("hunter2");
  }

  @Test
  void settingsReachTheInputAndAnUnknownOneIsRefused() throws IOException {
    Path file = write("in.csv", "a~b\n1~-\n2~x\n");

    try (DataReader data = reader(file, null, "separator=~", "nulls=-", "nulls=[x]")) {
      assertThat(data.profile(5).table().columns())
          .extracting(ColumnProfile::nulls)
          .containsExactly(0L, 2L);
    }
    try (DataReader data = reader(file, null, "seperator=~")) {
      assertThatThrownBy(() -> data.preview(1)).hasMessageStartingWith("millrace: unknown setting");
    }
  }

  @Test
  void anEmptyFileHasNoColumnsAndAHeaderHasNoRows() throws IOException {
    try (DataReader empty = reader(write("a.csv", ""), null);
        DataReader header = reader(write("b.csv", "x,y\n"), null)) {
      assertThat(ProfileText.of(empty.profile(5))).isEqualTo("0 rows, 0 columns\n");
      assertThat(ProfileText.of(header.profile(5))).startsWith("0 rows, 2 columns\n");
    }
  }

  @Test
  void noControlCharacterIsShown() throws IOException {
    try (DataReader data =
        reader(write("a.csv", "a\007,b\n\033[2J,1\n\2332J\u202e,2\n\177\n1,\033\n"), null)) {
      assertThat(ProfileText.of(data.profile(5)) + SampleTable.of(data.preview(2)))
          .contains("\\u001b[2J")
          .doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\n]]");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.json | {"transforms": {"a": {"type": "grid"}}}          | true
          a.txt  | transforms: {a: {type: grid}}                    | true
          a.json | {"id": 1, "transforms": {"a": {"type": "turn"}}} | false
          a.json | {"transforms": [{"type": "turn"}]}               | false
          a.json | [{"actions": 1}]                                 | false
          """)
  void aPipelineIsToldFromDataByItsContent(String name, String content, boolean expected)
      throws IOException {
    assertThat(PipelineOrData.isPipeline(write(name, content).toString(), null, ENGINE))
        .isEqualTo(expected);
  }

  @Test
  void aTransformIsProfiledPastItsErrorLimitAndNothingIsWritten() throws IOException {
    write("in.csv", "id\n1\nx\ny\n4\n");
    Path file =
        write(
            "p.yaml",
            """
            transforms:
              read: {type: csv-input, with: {file: in.csv, fields: {id: integer}}, max-errors: 1}
              good: {type: csv-output, from: read, with: {file: good.csv}}
              bad: {type: csv-output, from: read.errors, with: {file: bad.csv}}
            """);
    Profile.Request request = new Profile.Request(5);

    Profile good = ENGINE.profile(file, new Options(), "good", request);

    assertThat(good.table().rows()).isEqualTo(2);
    assertThat(good.errorCount()).isEqualTo(2);
    for (String errors : List.of("read.errors", "read.rejects")) {
      assertThat(ENGINE.profile(file, new Options(), errors, request).table().rows()).isEqualTo(2);
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "p.yaml");
  }

  private Path write(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  private void run(String output) throws IOException {
    Path file =
        write(
            "make.yaml",
            "transforms:\n  read: {type: csv-input, with: {file: in.csv}}\n  " + output);
    assertThat(ENGINE.plan(file, new Options()).run().succeeded()).isTrue();
  }

  private String pipeline(Path file, @Nullable String part, String... settings) throws IOException {
    try (DataReader data = reader(file, part, settings)) {
      return StarterPipeline.of(data, data.profile(5));
    }
  }

  private DataReader reader(Path file, @Nullable String part, String... settings)
      throws IOException {
    return new DataReader(
        new DataRequest(file.toString(), part, null, null, List.of(settings)),
        CATALOG,
        new Options(),
        folder);
  }
}
