package dev.millrace.transforms.parquetinput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.data.Field;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionsTest {
  private static final String ALL = "file: '**/*.parquet', ";

  @TempDir Path folder;
  private Samples samples;

  @BeforeEach
  void start() {
    samples = new Samples(folder);
  }

  @Test
  void foldersBecomeFieldsOnlyWhenAsked() {
    write("year=2023/month=09/day=2023-09-01", "year=2024/month=10/day=__HIVE_DEFAULT_PARTITION__");

    assertThat(samples.read(ALL)).isEqualTo(Rows.of("id: integer").row(1).row(2));
    assertThat(samples.read(ALL + "partitions: true"))
        .isEqualTo(
            Rows.of("id: integer, year: integer, month: text, day: date")
                .row(1, 2023, "09", "2023-09-01")
                .row(2, 2024, "10", null));
    assertThat(samples.read(ALL + "fields: {Month: integer, year: text}"))
        .isEqualTo(Rows.of("Month: integer, year: text").row(9, "2023").row(10, "2024"));
    assertThat(samples.refusal(ALL + "fields: {yaer: integer}")).contains("did you mean \"year\"");
  }

  @ParameterizedTest
  @CsvSource({
    "a%2Fb%3Dc, a/b=c",
    "Z%C3%BCrich, Zürich",
    "a+b%20c, a+b c",
    "100%, 100%",
    "%2541, %41",
    "x=y, x=y",
    "%24%5C, $\\",
    "NULL, NULL",
    "'', ''",
    "%void, ''",
    "%null,"
  })
  void aValueIsDecodedOnce(String written, String meant) {
    write("a%20key=" + written);
    assertThat(samples.read(ALL + "partitions: true").column("a key")).containsExactly(meant);
  }

  @Test
  void whatSplitByWritesAgreesWithItsFolders() {
    Rows rows =
        Rows.of("k: text, d: decimal, n: number, t: timestamp")
            .row("../a", "1.50", -0.0, "2024-01-01T10:00:00")
            .row("%null", "2.00", Double.NaN, "2024-01-01T00:00:00")
            .row(null, null, null, null)
            .row("", "0.00", 1e20, "2024-01-01T10:00:00.5");
    samples.write("k={k}/d={d}/n={n}/t={t}/a.parquet", rows, "split-by: [k, d, n, t]");

    assertThat(samples.read(ALL + "partitions: true").values())
        .containsExactlyInAnyOrderElementsOf(rows.values());
  }

  @Test
  void aRowWhoseColumnContradictsItsFolderIsBad() {
    samples.write("id=1/a.parquet", Rows.of("id: integer").row(1).row(2));
    Outcome outcome = samples.readWithErrors(ALL + "partitions: true");

    assertThat(outcome.rows("read")).isEqualTo(Rows.of("id: integer").row(1));
    assertThat(outcome.rows("read.errors").column("error"))
        .singleElement()
        .asString()
        .contains("\"2\"", "folder \"id=1\"", "`partitions`");
    assertThat(samples.read(ALL + "fields: {id: integer}").column("id")).containsExactly(1L, 2L);
  }

  @Test
  void aFieldMayBeAColumnInOneFileAndAFolderOfAnother() {
    samples.write("a.parquet", Rows.of("id: integer, k: text").row(0, "x"));
    write("k=7");
    assertThat(samples.read(ALL + "partitions: true"))
        .isEqualTo(Rows.of("id: integer, k: text").row(0, "x").row(1, "7"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"partitions: true", "fields: {id: integer, year: integer}"})
  void aMissingFolderIsRefusedOrWithUnionByNameIsNull(String settings) {
    write("old", "year=2024");
    assertThat(samples.refusal(ALL + settings))
        .contains("partition folder for \"year\", and old/a.parquet has not", "`union-by-name");
    assertThat(samples.read(ALL + "union-by-name: true, " + settings))
        .isEqualTo(Rows.of("id: integer, year: integer").row(1, null).row(2, 2024));
  }

  @Test
  void aFolderThatDoesNotConvertMakesItsRowsBad() {
    write("day=01.02.2024", "day=soon");
    Outcome outcome =
        samples.readWithErrors(ALL + "fields: {day: {type: date, format: dd.MM.yyyy}}");

    assertThat(outcome.rows("read")).isEqualTo(Rows.of("day: date").row("2024-02-01"));
    assertThat(outcome.rows("read.errors").column("error"))
        .singleElement()
        .asString()
        .contains("folder \"day=soon\"", "`fields`");
  }

  @ParameterizedTest
  @CsvSource({"k=1/k=2, different values", "k=%E9, not UTF-8"})
  void aPathThatDoesNotSettleAValueIsRefusedOnlyIfThatIsRead(String path, String cause) {
    write(path);
    assertThat(samples.refusal(ALL + "partitions: true")).contains(cause);
    assertThat(samples.read(ALL).column("id")).containsExactly(1L);
  }

  @Test
  void onlyValuesOfFilesWithRowsDecideTheType() {
    write("k=1/none=%null");
    samples.write("k=x/none=x/a.parquet", Rows.of("id: integer"));
    List<Field> fields = samples.fields(ALL + "partitions: true");

    assertThat(fields).map(Field::toString).contains("k: integer");
    assertThat(fields).filteredOn(Field::hasNoValues).map(Field::name).containsExactly("none");
  }

  @Test
  void foldersAboveThePipelineAreNotPartitions() {
    write("env=test/k=1");
    assertThat(
            new Trial(folder.resolve("env=test"))
                .run(Samples.input(ALL + "partitions: true"), "read")
                .rows("read"))
        .isEqualTo(Rows.of("id: integer, k: integer").row(1, 1));
  }

  /** Writes a file of one row in each folder, with ids from 1. */
  private void write(String... folders) {
    for (int i = 0; i < folders.length; i++) {
      samples.write(folders[i] + "/a.parquet", Rows.of("id: integer").row(i + 1));
    }
  }
}
