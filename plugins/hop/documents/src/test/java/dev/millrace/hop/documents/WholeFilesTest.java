package dev.millrace.hop.documents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeFilesTest {
  @TempDir Path folder;

  private HopTrial trial() {
    HopTrial trial = new HopTrial(folder);
    trial.write("in/a.txt", " 12\n");
    trial.write("in/b.txt", "");
    trial.write("in/sub/deep/c.properties", "n = 7\r\n# no\r\nat:${HERE}/x");
    return trial;
  }

  @Test
  void aFileIsLoadedAsOneRow() {
    String fields =
        " fields{field{name=n type=Integer trim_type=both} field{name=raw type=Binary} field{name=s element_type=size}}";
    assertThat(
            trial()
                .add(
                    "load",
                    "LoadFileInput",
                    "file{name=${HERE}/in} IsIgnoreEmptyFile=Y shortFileFieldName=f" + fields)
                .rows("load"))
        .containsExactly("n: integer, raw: binary, s: integer, f: text", "12|2031320a|4|a.txt");
  }

  @Test
  void aMissingFileInARowFailsUnlessItIsIgnored() {
    String options =
        "IsInFields=Y DynamicFilenameField=f fields{field{name=text}} IsIgnoreMissingPath=";
    String file = folder + "/none";
    assertThat(
            trial()
                .grid("names", "f: String", file)
                .then("load", "LoadFileInput", options + "Y")
                .rows("load"))
        .hasSize(1);
    assertThat(
            trial()
                .grid("names", "f: String", file)
                .then("load", "LoadFileInput", options + "N")
                .failure())
        .contains("there is no such file");
  }

  @Test
  void eachPropertyIsARow() {
    assertThat(
            trial()
                .add(
                    "read",
                    "PropertyInput",
                    "file{name=${HERE}/in/sub/deep} resolvevaluevariable=Y"
                        + " fields{field{name=k column=key} field{name=v column=value}}")
                .rows("read"))
        .containsExactlyInAnyOrder("k: text, v: text", "n|7", "at|" + folder + "/x");
    assertThat(trial().add("read", "PropertyInput", "file_type=ini").refusal())
        .contains("not supported");
  }

  @Test
  void subfoldersComeFromEveryDepthWithTheirNumberOfChildren() {
    List<String> rows =
        trial().add("list", "GetSubFolders", "file{name=${HERE}/in file_required=Y}").rows("list");
    assertThat(rows).hasSize(3);
    assertThat(rows.get(2)).startsWith(folder + "/in/sub/deep|deep|").endsWith("|1");
    assertThat(
            trial()
                .add("list", "GetSubFolders", "file{name=${HERE}/in/sub/deep file_required=Y}")
                .rows("list"))
        .hasSize(1);
  }

  @Test
  void rowsAreCountedInAllTheFilesTogether() {
    String options =
        "file{name=${HERE}/in include_subfolders=Y} rows_count_fieldname=r files_count=Y files_count_fieldname=f ";
    assertThat(
            trial()
                .add(
                    "count",
                    "GetFilesRowsCount",
                    options + "rowseparator_format=LINEFEED smartCount=Y")
                .rows("count"))
        .containsExactly("r: integer, f: integer", "4|3");
    assertThat(
            trial()
                .add("count", "GetFilesRowsCount", options + "rowseparator_format=CRLF")
                .rows("count"))
        .endsWith("2|3");
  }
}
