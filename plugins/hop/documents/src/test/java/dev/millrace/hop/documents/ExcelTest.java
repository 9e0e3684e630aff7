package dev.millrace.hop.documents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExcelTest {
  private static final String FIELDS =
      "id: Integer, name: String, day: Date yyyy-MM-dd, paid: Boolean";

  @TempDir Path folder;

  private void write(String file, String options, String... rows) {
    new HopTrial(folder)
        .grid("rows", FIELDS, rows)
        .then(
            "write",
            "TypeExitExcelWriterTransform",
            "header=Y file{name=${HERE}/out extension=xlsx " + file + "} " + options)
        .run();
  }

  private HopTrial reader(String options) {
    return new HopTrial(folder)
        .add("read", "ExcelInput", "file{name=${HERE} filemask=out.*xlsx} " + options);
  }

  private List<String> read(String options) {
    return reader(options).rows("read").stream().skip(1).toList();
  }

  @Test
  void cellsAreConvertedByTheirKind() {
    write("", "", "1|7|2024-03-01|Y");
    assertThat(read("header=Y fields{field{name=a} field{name=b} field{name=c} field{name=d}}"))
        .containsExactly("1.0|7|2024/03/01 00:00:00.000|Y");
    assertThat(
            read(
                "header=Y fields{field{name=a format=000} field{name=b type=Integer} field{name=c type=Date} field{name=d type=Integer}}"))
        .containsExactly("001|7|2024-03-01T00:00:00|1");
    assertThat(
            reader("header=Y strict_types=Y fields{field{name=a} field{name=b type=Integer}}")
                .failure())
        .contains("\"7\" in B2", "strict");
  }

  @Test
  void emptyRowsAreKeptSkippedOrEndTheSheet() {
    write("", "startingCell=B3", "1|a", "|", "|c");
    String options =
        "header=Y sheets{sheet{name=sheet1 startrow=2 startcol=1}} sheetrownumfield=row fields{field{name=id type=Integer repeat=Y} field{name=name}} ";
    assertThat(read(options)).containsExactly("1|a|4", "1|~|5", "1|c|6");
    assertThat(read(options + "noempty=Y")).containsExactly("1|a|4", "1|c|6");
    assertThat(read(options + "noempty=Y stoponempty=Y")).containsExactly("1|a|4");
  }

  @Test
  void aBadCellFailsIsClearedOrLosesItsRow() {
    write("", "", "1|x", "2|5");
    String options = "header=Y fields{field{name=a type=Integer} field{name=b type=Integer}} ";
    assertThat(reader(options).failure()).contains("field \"b\": \"x\" in B2 is not a number");
    assertThat(read(options + "error_ignored=Y")).containsExactly("1|~", "2|5");
    assertThat(read(options + "error_ignored=Y error_line_skipped=Y")).containsExactly("2|5");
  }

  @Test
  void aFileThatIsReusedGainsSheetsAndRows() {
    write("sheetname=A if_file_exists=new", "", "1");
    write("sheetname=B if_file_exists=reuse if_sheet_exists=new", "", "2");
    write(
        "sheetname=A if_file_exists=reuse if_sheet_exists=reuse",
        "appendLines=Y appendOmitHeader=Y",
        "3");
    String options = "header=Y sheetfield=sheet fields{field{name=id type=Integer}} ";
    assertThat(read(options)).containsExactly("1|A", "3|A", "2|B");
    assertThat(
            read(
                options
                    + "sheets{sheet{name=B|Z is_regex=Y} sheet{name=none} sheet{name=A}} limit=2"))
        .containsExactly("2|B", "1|A");
  }

  @Test
  void rowsAreSplitIntoNumberedFiles() {
    write(
        "splitevery=2",
        "fields{field{name=name} field{name=id title=Number}}",
        "1|a",
        "2|b",
        "3|c");
    assertThat(read("shortFileFieldName=file fields{field{name=a} field{name=b format=#}}"))
        .containsExactly(
            "name|Number|out_0.xlsx",
            "a|1|out_0.xlsx",
            "b|2|out_0.xlsx",
            "name|Number|out_1.xlsx",
            "c|3|out_1.xlsx");
  }

  @Test
  void fileNamesMayArriveInRows() {
    HopTrial writer =
        new HopTrial(folder)
            .grid("rows", "file: String, n: String", "${HERE}/b|1", "${HERE}/a|2", "${HERE}/b|3")
            .then(
                "write",
                "TypeExitExcelWriterTransform",
                "file{extension=xls filename_in_field=Y filename_field=file} fields{field{name=n}}");
    assertThat(writer.rows("write")).endsWith("${HERE}/b|1", "${HERE}/a|2", "${HERE}/b|3");
    writer.run();
    assertThat(
            new HopTrial(folder)
                .grid("rows", "file: String", "${HERE}/b.xls", "${HERE}/a.xls")
                .then(
                    "read",
                    "ExcelInput",
                    "accept_filenames=Y accept_field=file accept_transform_name=rows fields{field{name=n}}")
                .rows("read"))
        .containsExactly("n: text", "1", "3", "2");
  }

  @Test
  void aConvertedFileHoldsNoPasswordAndNoTime() {
    assertThat(reader("password=sesame fields{field{name=a}}").convert()).doesNotContain("sesame");
    assertThat(
            new HopTrial(folder)
                .grid("rows", "a: String", "x")
                .then(
                    "write",
                    "TypeExitExcelWriterTransform",
                    "file{name=out extension=xlsx add_date=Y}")
                .convert())
        .contains("now()");
  }

  @Test
  void whatCannotBeWrittenIsRefused() {
    for (String options :
        List.of(
            "file{name=out extension=ods}",
            "file{name=out extension=xlsx} fields{field{name=a commentField=a}}")) {
      assertThat(
              new HopTrial(folder)
                  .grid("rows", "a: String", "x")
                  .then("write", "TypeExitExcelWriterTransform", options)
                  .refusal())
          .contains("not supported");
    }
  }
}
