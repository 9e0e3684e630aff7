package dev.millrace.hop.documents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GetFileNamesTest {
  @TempDir Path folder;

  private HopTrial trial() {
    HopTrial trial = new HopTrial(folder);
    Stream.of("in/b.txt", "in/a.txt", "in/c.csv", "in/sub/d.txt")
        .forEach(name -> trial.write(name, "12345"));
    return trial;
  }

  private List<String> names(String options) {
    return trial().add("list", "GetFileNames", options).rows("list").stream()
        .skip(1)
        .map(row -> row.split("\\|", -1)[1])
        .toList();
  }

  @Test
  void aFileHasHopsFields() {
    List<String> rows =
        trial()
            .add("list", "GetFileNames", "file{name=${HERE}\\in\\a.txt} rownum=Y rownum_field=n")
            .rows("list");
    assertThat(rows.get(0))
        .startsWith("filename: text, short_filename: text, path: text, type: text, exists: boolean")
        .endsWith("rooturi: text, n: integer");
    assertThat(rows.get(1).replace(folder.toString(), ""))
        .startsWith("/in/a.txt|a.txt|/in|file|true|false|true|true|")
        .endsWith("|5|txt|file:///in/a.txt|file:///|1");
  }

  @Test
  void masksKindsAndTheLimitChooseTheRows() {
    assertThat(
            names("file{name=${HERE}/in filemask=.*txt exclude_filemask=b.* include_subfolders=Y}"))
        .containsExactly("a.txt", "d.txt");
    assertThat(names("file{name=${HERE}/in} filter{filterfiletype=only_folders}"))
        .containsExactly("sub");
    assertThat(names("file{name=${HERE}/in} filter{filterfiletype=all_files} limit=2"))
        .containsExactly("a.txt", "b.txt");
    assertThat(names("file{name=${HERE}/none}")).isEmpty();
  }

  @Test
  void aMissingFileFailsOnlyWhereItDoesInHop() {
    assertThat(
            trial()
                .add(
                    "list",
                    "GetFileNames",
                    "file{name=${HERE}/in} file{name=${HERE}/none file_required=Y}")
                .failure())
        .contains("required file");
    assertThat(
            trial()
                .add("list", "GetFileNames", "file{name=${HERE}/none} raiseAnExceptionIfNoFile=Y")
                .errors("list", "bad", "descriptions_valuename=why")
                .rows("bad"))
        .containsExactly("why: text", "no file was found");
  }

  @Test
  void aRowThatNamesNothingGoesToTheErrorHop() {
    HopTrial trial =
        trial()
            .grid("rows", "path: String, mask: String", "${HERE}/in|c.*", "${HERE}/in|z")
            .then(
                "list",
                "GetFileNames",
                "filefield=Y filename_Field=path wildcard_Field=mask raiseAnExceptionIfNoFile=Y")
            .errors("list", "bad", "");
    assertThat(trial.rows("list")).hasSize(2).first().asString().contains("path_1: text");
    assertThat(trial.rows("bad")).containsExactly("path: text, mask: text", "${HERE}/in|z");
  }

  @Test
  void aSchemeWithNoStorageIsRefused() {
    assertThat(trial().add("list", "GetFileNames", "file{name=ftp://host/in}").refusal())
        .contains("ftp: is not supported");
  }
}
