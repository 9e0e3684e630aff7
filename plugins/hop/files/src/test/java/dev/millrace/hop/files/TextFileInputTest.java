package dev.millrace.hop.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFileInputTest {
  private static final String TWO = " fields{field{name=a} field{name=b}}";

  @TempDir Path folder;

  private HopTrial trial(String content, String options) {
    HopTrial trial = new HopTrial(folder);
    trial.write("in.txt", content);
    return trial.add("in", "TextFileInput2", "file{name=${HERE}/in.txt} " + options);
  }

  private List<String> rows(String content, String options) {
    List<String> rows = trial(content, options).rows("in");
    return rows.subList(1, rows.size());
  }

  @Test
  void headerFooterAndEmptyLinesArePassedOver() {
    String content = "h\r\n\r\nh\r\n1;2;3\r\n\r\n4\r\nend\r\n";
    assertThat(rows(content, "noempty=Y header=Y nr_headerlines=2 footer=Y" + TWO))
        .containsExactly("1|2", "4|~");
    assertThat(rows("1;2\n\n3", TWO)).containsExactly("1|2", "~|~", "3|~");
  }

  @Test
  void aLineEndInAnEnclosureEndsTheRowUnlessBreaksAreAllowed() {
    String content = "\"a\"\"\r\nb\";c\r\n";
    assertThat(rows(content, "escapechar= enclosure_breaks=Y" + TWO)).containsExactly("a\"\nb|c");
    assertThat(rows(content, "escapechar=" + TWO)).containsExactly("a\"|~", "b\"|c");
    assertThat(trial("\"a\nb", "enclosure_breaks=Y" + TWO).failure()).contains("never closed");
  }

  @Test
  void anEscapeMakesMarksPartOfAValue() {
    assertThat(rows("a\\%%b\\\\%%\"c\\\"\\d\"\n", "separator=%% escapechar=\\" + TWO))
        .containsExactly("a%%b\\|c\"\\d");
  }

  @Test
  void nullsAreRecognisedReplacedAndRepeated() {
    assertThat(
            rows(
                "n/a ;;x;  \n5;7;;z\n",
                "fields{field{name=a type=Integer nullif=N/A} field{name=b type=Integer"
                    + " if_null_value=0} field{name=c repeat=Y} field{name=d}}"))
        .containsExactly("~|0|x|~", "5|7|x|z");
    assertThat(rows("\"\";\n", "null_if_not_enclosed=Y" + TWO)).containsExactly("|~");
  }

  @Test
  void filtersKeepDropAndStop() {
    assertThat(
            rows(
                "x;1\ny;2\nX;no\nx;3\nstop\nx;4\n",
                "filters{filter{filter_string=x filter_position=0 filter_is_positive=Y}"
                    + " filter{filter_string='Base64: bm8=' filter_position=-1}"
                    + " filter{filter_string=stop filter_position=0 filter_is_last_line=Y}}"
                    + TWO))
        .containsExactly("x|1", "x|3");
  }

  @Test
  void fixedWidthsMayBeWrappedOverLines() {
    assertThat(
            rows(
                "é 1\n2\nb\n",
                "file_type=Fixed line_wrapped=Y nr_wraps=1 fields{field{name=a position=0 length=2"
                    + " trim_type=right} field{name=n type=Integer position=2 length=5}}"))
        .containsExactly("é|12", "b|~");
  }

  @Test
  void ignoredErrorsAreCountedOrSkipped() {
    String fields =
        "error_ignored=Y rownum=Y rownum_field=r fields{field{name=a type=Integer} field{name=d"
            + " type=Date format=yyyy-MM-dd}}";
    String content = "x;y\n1;2023-02-30\n";
    assertThat(rows(content, "error_count_field=n error_fields_field=f " + fields))
        .containsExactly("~|~|2|a\td|1", "1|2023-03-02T00:00:00|0|~|2");
    assertThat(rows(content, "error_line_skipped=Y " + fields))
        .containsExactly("1|2023-03-02T00:00:00|1");
  }

  @Test
  void theLimitCountsTheHeader() {
    assertThat(rows("h\n1\n2\n3\n", "header=Y limit=3" + TWO)).containsExactly("1|~", "2|~");
  }

  @Test
  void masksPickFilesInNameOrder() {
    HopTrial trial = new HopTrial(folder);
    List.of("b.txt", "a.txt", "sub/c.txt", "skip.txt", "d.csv")
        .forEach(name -> trial.write("data/" + name, "1\n2\n"));
    String rest = " rownum=Y rownumByFile=Y rownum_field=r shortFileFieldName=f sizeFieldName=s";
    trial.add(
        "glob", "TextFileInput", "files{file{name=${HERE}/data filemask=.\\.txt$}}" + rest + TWO);
    assertThat(trial.rows("glob"))
        .containsExactly(
            "a: text, b: text, r: integer, f: text, s: integer",
            "1|~|1|a.txt|4",
            "2|~|2|a.txt|4",
            "1|~|1|b.txt|4",
            "2|~|2|b.txt|4");
    trial.add(
        "regex",
        "TextFileInput2",
        "file{name=${HERE}/data filemask=.*txt exclude_filemask=skip.*|b.* include_subfolders=Y}"
            + " header=Y shortFileFieldName=f fields{field{name=a}}");
    assertThat(trial.rows("regex")).endsWith("2|a.txt", "2|c.txt").hasSize(3);
  }

  @Test
  void aMissingFileMattersOnlyIfItIsRequired() {
    String file = "file{name=${HERE}/none.txt file_required=%s}" + TWO;
    assertThat(
            new HopTrial(folder)
                .add("in", "TextFileInput2", file.formatted("N"))
                .rowsInAnyRun("in"))
        .containsExactly("a: text, b: text");
    assertThat(new HopTrial(folder).add("in", "TextFileInput2", file.formatted("Y")).refusal())
        .contains("none.txt");
  }

  @Test
  void theInputNamesZippedFilesAndPassesItsFieldsOn() throws IOException {
    Path file = folder.resolve("in.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("in.txt"));
      zip.write("é;2\n".getBytes(UTF_16));
    }
    assertThat(
            new HopTrial(folder)
                .grid("names", "a: Integer, f: String", "7|" + file)
                .then(
                    "in",
                    "TextFileInput2",
                    "accept_filenames=Y accept_transform_name=names accept_field=f"
                        + " passing_through_fields=Y compression=Zip"
                        + TWO)
                .rows("in"))
        .containsExactly("a: integer, f: text, a_1: text, b: text", "7|" + file + "|é|2");
  }

  @Test
  void aCompressedFileIsUnpackedByItsSchemeOrByTheOption() throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("in.gz")))) {
      out.write("1;2\n".getBytes(UTF_8));
    }
    for (String options :
        List.of(
            "file{name=gz:file://${HERE}/in.gz!/in}",
            "file{name=${HERE}/in.gz} compression=GZip")) {
      assertThat(new HopTrial(folder).add("in", "TextFileInput2", options + TWO).rows("in"))
          .endsWith("1|2");
    }
  }

  @Test
  void aFolderLeavesOutWhatThePipelineWritesThere() {
    HopTrial trial =
        new HopTrial(folder)
            .add(
                "in", "TextFileInput2", "file{name=${HERE}/d filemask=.*txt} fields{field{name=a}}")
            .then("out", "TextFileOutput", "format=UNIX file{name=${HERE}/d/out extention=txt}");
    trial.write("d/in.txt", "1\n");
    trial.run();
    trial.run();
    assertThat(folder.resolve("d/out.txt")).hasContent("1");
  }

  @Test
  void bytesOutsideTheEncodingFailTheRun() throws IOException {
    HopTrial trial = trial("", TWO);
    Files.writeString(folder.resolve("in.txt"), "é;1\n", ISO_8859_1);
    assertThat(trial.failure()).contains("in.txt is not valid UTF-8");
  }
}
