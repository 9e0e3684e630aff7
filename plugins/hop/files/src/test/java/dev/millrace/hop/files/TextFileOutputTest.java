package dev.millrace.hop.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFileOutputTest {
  private static final String USUAL = "format=UNIX header=Y enclosure_fix_disabled=N ";
  private static final String OUT = "file{name=${HERE}/out extention=txt} ";

  @TempDir Path folder;

  private HopTrial trial(String options, String fields, String... rows) {
    return new HopTrial(folder).grid("in", fields, rows).then("out", "TextFileOutput", options);
  }

  private String written(String options, String fields, String... rows) throws IOException {
    trial(options, fields, rows).run();
    return read("out.txt");
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  @Test
  void onlyTextIsEnclosedAndOnlyForTheSeparatorOrTheEnclosure() throws IOException {
    assertThat(written(USUAL + OUT, "s: String, t: Boolean", "a;b|Y", " \"c|N", "d\ne|", "|"))
        .isEqualTo("s;t\n\"a;b\";Y\n\" \"\"c\";N\nd\ne;\n;\n");
    assertThat(written(USUAL + OUT + "separator=.", "s: String, n: Number", "a.b|1.5"))
        .isEqualTo("s.n\n\"a.b\".1.5\n");
  }

  @Test
  void aLaterInputThatWouldReadTheOldFileIsRefused() {
    assertThat(
            trial(USUAL + OUT, "file: String", "${HERE}/out.txt")
                .then(
                    "again", "CSVInput", "filename_field=file fields{field{name=file type=String}}")
                .refusal())
        .contains("again: running after \"out\"", "is not supported");
  }

  @Test
  void aForcedEnclosureSparesNumbersAndNulls() throws IOException {
    assertThat(
            written(
                "header=Y enclosure_fix_disabled=N enclosure_forced=Y enclosure='''' " + OUT,
                "s: String, b: Boolean, n: Integer",
                "it's|Y|1",
                "||2"))
        .isEqualTo("'s';b;n\r\n'it''s';Y;1\r\n;;2\r\n");
  }

  @Test
  void separatorsAndEnclosuresMayHaveAnyLength() throws IOException {
    assertThat(
            written(
                USUAL + OUT + "separator=:: enclosure=%& footer=Y endedLine=END",
                "s: String, n: Integer",
                "a::b|1",
                "c:d|"))
        .isEqualTo("s::n\n%&a::b%&::1\nc:d::\ns::n\nEND");
  }

  @Test
  void lengthsPadAndCutTextAndPadNumbersWithZeros() throws IOException {
    assertThat(
            written(
                "format=UNIX separator= "
                    + OUT
                    + "fields{field{name=s length=3 trim_type=both} field{name=n length=3 nullif=?}}",
                "n: Integer, s: String",
                "7| a ",
                "-7|abcd",
                "|"))
        .isEqualTo("a   007\nabc-007\n   ?\n");
  }

  @Test
  void listedFormatsApplyAndOnlyTheInputsFieldsGoOn() throws IOException {
    HopTrial trial =
        trial(
            USUAL
                + OUT
                + "fields{field{name=B format=0.00} field{name=b format=#,##0.0 decimal=, group=."
                + " roundingType=up} field{name=d format='d MMM yy'} field{name=d}}",
            "b: BigNumber, d: Date yyyy-MM-dd",
            "1234.125|2024-02-09");
    trial.run();
    assertThat(read("out.txt")).isEqualTo("B;b;d;d\n1234.12;1.234,2;9 Feb 24;2024-02-09\n");
    assertThat(trial.rows("out"))
        .containsExactly("b: decimal, d: timestamp", "1234.125|2024-02-09T00:00:00");
  }

  @Test
  void formulasAreWrittenAsTheyAre() throws IOException {
    assertThat(written(USUAL + OUT, "s: String", "=SUM(A1)")).isEqualTo("s\n=SUM(A1)\n");
  }

  @Test
  void appendedRowsEndAsTheFormatSaysWhateverTheFileHas() throws IOException {
    String append = "file{name=${HERE}/out.txt append=Y} ";
    Files.writeString(folder.resolve("out.txt"), "n\r\n0\r\n");
    assertThat(written(USUAL + append, "n: Integer", "1")).isEqualTo("n\r\n0\r\n1\n");
    Files.writeString(folder.resolve("out.txt"), "n\n0\n");
    assertThat(written("header=Y " + append, "n: Integer", "1")).isEqualTo("n\n0\n1\r\n");
  }

  @Test
  void aFastDumpIgnoresFormats() throws IOException {
    assertThat(
            written(
                "format=UNIX file{name=${HERE}/out.txt fast_dump=Y}",
                "n: Number, b: Boolean, d: Date yyyy-MM-dd, t: Timestamp",
                "10000000|Y|2024-02-09|2024-02-09 10:00:00"))
        .isEqualTo("1.0E7;true;Fri Feb 09 00:00:00 UTC 2024;2024-02-09 10:00:00.0\n");
  }

  @Test
  void withNoRowsAFileIsMadeUnlessItWaitsForThem() throws IOException {
    trial(USUAL + "file{name=${HERE}/out.txt do_not_open_new_file_init=Y}", "n: Integer").run();
    assertThat(folder.resolve("out.txt")).doesNotExist();
    assertThat(written(USUAL + OUT, "n: Integer")).isEqualTo("n\n");
    new HopTrial(folder).add("out", "TextFileOutput", USUAL + OUT + "fields{field{name=a}}").run();
    assertThat(read("out.txt")).isEqualTo("a\n");
  }

  @Test
  void splittingCountsTheHeaderToo() throws IOException {
    trial(USUAL + "file{name=${HERE}/out extension=txt splitevery=3}", "n: Integer", "1", "2", "3")
        .run();
    assertThat(read("out_0.txt")).isEqualTo("n\n1\n2\n");
    assertThat(read("out_1.txt")).isEqualTo("n\n3\n");
  }

  @Test
  void aFieldNamesTheFiles() throws IOException {
    trial(
            USUAL
                + "fileNameInField=Y fileNameField=f compression=GZip file{extention=txt}"
                + " fields{field{name=n}}",
            "f: String, n: Integer",
            folder + "/a/x|1",
            folder + "/y|2",
            "file://" + folder + "/a/x|3")
        .run();
    try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve("a/x.txt.gz")))) {
      assertThat(in).hasContent("n\n1\n3\n");
    }
    assertThat(folder.resolve("y.txt.gz")).exists();
  }

  @Test
  void theDateInANameIsThatOfTheRunAlsoOnceConverted() {
    HopTrial trial = trial("file{name=${HERE}/d/out add_date=Y split=Y}", "n: Integer", "1");
    trial.run();
    assertThat(folder.resolve("d").toFile().list())
        .singleElement()
        .asString()
        .matches("out_\\d{8}_0");
    assertThat(trial.rows("out")).containsExactly("n: integer", "1");
    assertThat(trial.convert()).contains("now()");
  }

  @Test
  void whatHasNoTranslationIsRefused() {
    assertThat(trial(OUT + "compression=Snappy", "n: Integer").refusal()).contains("not supported");
    assertThat(trial("file{name=ftp://b/x}", "n: Integer").refusal()).contains("not supported");
  }
}
