package dev.millrace.hop.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.yaml.RefusedException;
import dev.millrace.hop.fixtures.HopTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileActionsTest {
  @TempDir Path folder;

  private void given(String... names) {
    Stream.of(names).forEach(name -> new HopTrial(folder).write(name, name));
  }

  private List<String> filesIn(String name) throws IOException {
    Path top = folder.resolve(name);
    try (Stream<Path> all = Files.walk(top)) {
      return all.filter(Files::isRegularFile)
          .map(file -> top.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  private Hwf one(String type, String options) {
    return new Hwf(folder).add("it", type, options).hops("start * it");
  }

  /** A fault that a check finds is a refusal, and any other a failure. */
  private static String outcomeOf(Hwf workflow) {
    try {
      return workflow.outcome();
    } catch (RefusedException e) {
      return "failed";
    }
  }

  private static String transfer(String from, String to, String wildcard) {
    return " fields{field{source_filefolder=${HERE}/%s destination_filefolder=${HERE}/%s wildcard='%s'}}"
        .formatted(from, to, wildcard);
  }

  @Test
  void aWildcardIsARegularExpressionForWholeNames() throws IOException {
    given("in/a.csv", "in/.b.csv", "in/a.csv.bak", "in/sub/c.csv");
    String fields = "fields{field{name=${HERE}/in/ filemask='.*\\.csv'} field{name=${HERE}/none}}";

    assertThat(one("DELETE_FILES", fields).convertedOutcome()).isEqualTo("succeeded");
    assertThat(filesIn("in")).containsExactly("a.csv.bak", "sub/c.csv");
    assertThat(one("DELETE_FILES", "include_subfolders=Y " + fields).outcome())
        .isEqualTo("succeeded");
    assertThat(filesIn("in")).containsExactly("a.csv.bak");
  }

  @Test
  void anEmptyVariableNeverWidensWhatIsRemoved() throws IOException {
    given("data/day/a.csv", "data/b.csv");
    for (String action :
        List.of(
            "DELETE_FOLDERS fields{field{name=${HERE}/data/${DAY}}}",
            "DELETE_FOLDERS fields{field{name=${HERE}/data/${DAY}/}}",
            "DELETE_FOLDERS fields{field{name=${BOTH}}}",
            "DELETE_FOLDERS fields{field{name=${HERE}/data/day/..}}",
            "DELETE_FILES fields{field{name=${HERE}/data/${DAY} filemask=.*}}",
            "DELETE_FILES fields{field{name=${HERE}/data filemask=${DAY}}}",
            "DELETE_FILES fields{field{name=${HERE}/data filemask=${UNSET}}}",
            "DELETE_FILES fields{field{name=${HERE}/data filemask=${DAY}.*}}",
            "ZIP_FILE afterzip=1 sourcedirectory=${HERE}/data/${DAY} zipfilename=${HERE}/a.zip",
            "MOVE_FILES create_destination_folder=Y" + transfer("data/${DAY}", "out", ""))) {
      String[] parts = action.split(" ", 2);
      Hwf workflow =
          new Hwf(folder)
              .set("day", "DAY", "", "CURRENT_WORKFLOW")
              .set("both", "BOTH", "${HERE}/data/${DAY}", "CURRENT_WORKFLOW")
              .add("it", parts[0], parts[1])
              .hops("start * day, day + both, both + it");

      assertThat(outcomeOf(workflow)).as(action).isEqualTo("failed");
      assertThat(filesIn("data")).as(action).containsExactly("b.csv", "day/a.csv");
    }
  }

  @Test
  void aLinkNeverWidensWhatIsRemoved() throws IOException {
    given("in/a.csv", "kept/b.csv");
    Files.createSymbolicLink(folder.resolve("in/link"), folder.resolve("kept"));
    Files.createSymbolicLink(folder.resolve("top"), folder.resolve("kept"));

    assertThat(
            new Hwf(folder)
                .add(
                    "move",
                    "MOVE_FILES",
                    "include_subfolders=Y create_destination_folder=Y" + transfer("in", "out", ""))
                .add("files", "DELETE_FILES", "include_subfolders=Y fields{field{name=${HERE}/in}}")
                .add(
                    "folders",
                    "DELETE_FOLDERS",
                    "fields{field{name=${HERE}/in/} field{name=${HERE}/top/}}")
                .hops("start * move, move + files, files + folders")
                .outcome())
        .isEqualTo("succeeded");
    assertThat(folder.resolve("in")).doesNotExist();
    assertThat(filesIn("kept")).containsExactly("b.csv");
    assertThat(filesIn("out")).containsExactly("a.csv");
  }

  @Test
  void deleteFoldersFailsOnAFile() {
    given("a.csv");

    assertThat(one("DELETE_FOLDERS", "fields{field{name=${HERE}/a.csv}}").outcome())
        .isEqualTo("failed");
    assertThat(folder.resolve("a.csv")).exists();
  }

  @Test
  void aCopyKeepsFoldersAndLeavesWhatIsThere() throws IOException {
    given("in/a.csv", "in/sub/b.csv", "out/a.csv");
    Files.createDirectory(folder.resolve("in/empty"));
    Hwf copy = one("COPY_FILES", "include_subfolders=Y" + transfer("in", "out", ""));

    assertThat(copy.convertedOutcome()).isEqualTo("succeeded");
    assertThat(copy.convert()).content().doesNotContain("hop-");
    assertThat(filesIn("out")).containsExactly("a.csv", "sub/b.csv");
    assertThat(folder.resolve("out/a.csv")).hasContent("out/a.csv");
    assertThat(folder.resolve("out/empty")).isDirectory();
    assertThat(outcomeOf(one("COPY_FILES", transfer("in", "missing", "")))).isEqualTo("failed");
  }

  @Test
  void aMoveStampsNamesAndPutsClashesAside() throws IOException {
    given("in/a.csv", "in/sub/b.csv", "out/a-x.csv");

    assertThat(
            one(
                    "MOVE_FILES",
                    "include_subfolders=Y DoNotKeepFolderStructure=Y SpecifyFormat=Y date_time_format=-'x' AddDateBeforeExtension=Y"
                        + " iffileexists=move_file destinationFolder=${HERE}/aside create_move_to_folder=Y"
                        + transfer("in", "out", ""))
                .convertedOutcome())
        .isEqualTo("succeeded");
    assertThat(filesIn("out")).containsExactly("a-x.csv", "b-x.csv");
    assertThat(filesIn("aside")).containsExactly("a-x.csv");
    assertThat(filesIn("in")).isEmpty();
  }

  @Test
  void anArchiveGrowsAndIsUnpackedByName() throws IOException {
    given("in/a.csv", "in/sub/b.csv", "in/c.txt", "in/d.log");
    String zip =
        "sourcedirectory=${HERE}/in zipfilename=${HERE}/z/all.zip createparentfolder=Y ifzipfileexists=1 afterzip=1 wildcard=";

    assertThat(
            new Hwf(folder)
                .add("csv", "ZIP_FILE", zip + ".*csv")
                .add("txt", "ZIP_FILE", zip + ".*txt")
                .add(
                    "unzip",
                    "UNZIP",
                    "zipfilename=${HERE}/z targetdirectory=${HERE}/out createfolder=Y rootzip=Y wildcardexclude=a.* afterunzip=2 movetodirectory=${HERE}/done create_move_to_directory=Y")
                .hops("start * csv, csv + txt, txt + unzip")
                .convertedOutcome())
        .isEqualTo("succeeded");
    assertThat(filesIn("in")).containsExactly("d.log");
    assertThat(filesIn("out")).containsExactly("all/c.txt", "all/sub/b.csv");
    assertThat(filesIn("done")).containsExactly("all.zip");
  }

  @Test
  void unzipFailsIfNoRowNamesAnArchive() {
    assertThat(
            new Hwf(folder)
                .add("unzip", "UNZIP", "isfromprevious=Y targetdirectory=${HERE} iffileexists=SKIP")
                .hops("start * unzip, unzip + some, unzip - none")
                .outcome())
        .isEqualTo("none failed");
  }

  @Test
  void theTestsOnFilesAreBranches() {
    given("in/a.csv", "in/b.csv");

    assertThat(
            new Hwf(folder)
                .add("write", "WRITE_TO_FILE", "filename=${HERE}/copy content=in/")
                .add("more", "WRITE_TO_FILE", "filename=${HERE}/copy content=a.csv appendFile=Y")
                .add("same", "FILE_COMPARE", "filename1=${HERE}/copy filename2=${HERE}/in/a.csv")
                .add("other", "FILE_COMPARE", "filename1=${HERE}/copy filename2=${HERE}/in/b.csv")
                .add("full", "FOLDER_IS_EMPTY", "foldername=${HERE}/in")
                .add(
                    "empty",
                    "FOLDER_IS_EMPTY",
                    "foldername=${HERE}/in specify_wildcard=Y wildcard=.*txt")
                .add(
                    "lacks",
                    "FILES_EXIST",
                    "fields{field{name=${HERE}/copy} field{name=${HERE}/in filemask=c.*}}")
                .add(
                    "size",
                    "EVAL_FILES_METRICS",
                    "successnumbercondition=equal comparevalue=16 fields{field{source_filefolder=${HERE}/in}}")
                .hops(
                    "start * write, write + more, more + same, same + other, other - full, full - empty, empty + lacks, lacks - size, size + done")
                .convertedOutcome())
        .isEqualTo("done succeeded");
  }

  @Test
  void rowsNameTheFiles() throws IOException {
    given("in/a[1].csv", "in/a1.csv", "in/b.txt");
    new HopTrial(folder)
        .grid(
            "rows",
            "from: String, to: String, mask: String",
            "${HERE}/in/a[1].csv|${HERE}/one|",
            "${HERE}/in|${HERE}/two|.*txt",
            "||")
        .then("out", "RowsToResult", "")
        .save("rows.hpl");

    assertThat(
            new Hwf(folder)
                .run("rows", "rows.hpl", "")
                .add("move", "MOVE_FILES", "arg_from_previous=Y create_destination_folder=Y")
                .hops("start * rows, rows + move")
                .outcome())
        .isEqualTo("succeeded");
    assertThat(filesIn("in")).containsExactly("a1.csv");
    assertThat(filesIn("one")).containsExactly("a[1].csv");
    assertThat(filesIn("two")).containsExactly("b.txt");
  }

  @Test
  void theRowsOutlastEachActionThatTakesThem() throws IOException {
    given("in/a.csv", "in/b.txt");
    new HopTrial(folder)
        .grid(
            "rows",
            "from: String, mask: String, except: String, zip: String",
            "${HERE}/in|a.*||${HERE}/a.zip",
            "${HERE}/in|||${HERE}/rest.zip")
        .then("out", "RowsToResult", "")
        .save("rows.hpl");
    String count =
        "insertScript=Y arg_from_previous=Y work_directory=${HERE} script='echo $# >> out'";
    assertThat(
            new Hwf(folder)
                .add("none", "SHELL", count)
                .run("rows", "rows.hpl", "")
                .add("zip", "ZIP_FILE", "isfromprevious=Y afterzip=1")
                .add("all", "SHELL", count)
                .add("unzip", "UNZIP", "zipfilename=${HERE}/rest.zip targetdirectory=${HERE}/in")
                .hops("start * none, none + rows, rows + zip, zip + all, all + unzip")
                .convertedOutcome())
        .isEqualTo("succeeded");
    assertThat(folder.resolve("out")).hasContent("0\n8");
    assertThat(filesIn("in")).containsExactly("b.txt");
  }

  @Test
  void enoughSuccessesAreCountedOverAllLinesAndOutweighAFailure() throws IOException {
    String lines =
        Stream.of("none", "a", "b")
            .map(
                "field{source_filefolder=${HERE}/in/%s destination_filefolder=${HERE}/out}"
                    ::formatted)
            .collect(Collectors.joining(" ", " create_destination_folder=Y fields{", "}"));
    String atLeast = "success_condition=success_when_at_least nr_errors_less_than=";
    given("in/a", "in/b");
    assertThat(one("MOVE_FILES", atLeast + 2 + lines).outcome()).isEqualTo("succeeded");
    assertThat(filesIn("out")).containsExactly("a", "b");
    assertThat(one("MOVE_FILES", atLeast + 1 + lines).outcome()).isEqualTo("failed");
  }

  @Test
  void twoFilesThatArePutAsideNeverBecomeOne() throws IOException {
    given("in/a", "in/sub/a", "out/a", "out/sub/a");
    String aside =
        "include_subfolders=Y iffileexists=move_file ifmovedfileexists=overwrite_file destinationFolder=${HERE}/aside create_move_to_folder=Y";
    assertThat(one("MOVE_FILES", aside + transfer("in", "out", ".*")).outcome())
        .isEqualTo("failed");
    assertThat(filesIn("in")).containsExactly("a", "sub/a");
  }

  @Test
  void aFolderThatHopWouldSpareIsNotZippedAndDeleted() throws IOException {
    given("in/a", "in/keep/b");
    String zip =
        "afterzip=1 sourcedirectory=${HERE}/in zipfilename=${HERE}/a.zip wildcardexclude=.*/keep/.*";
    assertThat(outcomeOf(one("ZIP_FILE", zip))).isEqualTo("failed");
    assertThat(filesIn("in")).containsExactly("a", "keep/b");
  }

  @Test
  void parallelBranchesMayEachTidyUp() throws IOException {
    given("a/1", "b/2");
    String zip =
        "afterzip=1 adddate=Y sourcedirectory=${HERE}/@ zipfilename=${HERE}/out/@.zip createparentfolder=Y";
    assertThat(
            new Hwf(folder)
                .add("a", "ZIP_FILE", zip.replace("@", "a"))
                .add("b", "ZIP_FILE", zip.replace("@", "b"))
                .hops("start * fork, fork * a, fork * b")
                .outcome())
        .isEqualTo("succeeded");
    assertThat(filesIn("out")).hasSize(2);
  }

  @Test
  void aFolderOfHopsInstallationIsRefusedAsASource() {
    String fields =
        "fields{field{source_filefolder=${user.dir}/plugins/a destination_filefolder=${HERE}}}";
    assertThatThrownBy(() -> one("COPY_FILES", fields).outcome())
        .hasMessageContaining("Hop's installation is not supported");
  }

  @Test
  void aScriptHasItsOwnVariablesAndHopsAsText() {
    String value = "it's; \"$(touch bad)\" *";
    String script = "OWN=1\nprintf ''%s|'' ${OWN} ${V} \"<${V}>\" ''<${V}>'' \"$V\" \"$1\" > out";

    assertThat(
            one(
                    "SHELL",
                    "insertScript=Y work_directory=${HERE} argument0=${V} script='" + script + "'")
                .given("V", value)
                .outcome())
        .isEqualTo("succeeded");
    assertThat(folder.resolve("out")).hasContent("1|V|<V>|<V>|V|V|".replace("V", value));
    assertThat(folder.resolve("bad")).doesNotExist();
  }

  @Test
  void aScriptRunsForEachRow() {
    new HopTrial(folder)
        .grid("rows", "a: String, b: Integer", "x y|1", "z|2")
        .then("out", "RowsToResult", "")
        .save("rows.hpl");

    assertThat(
            new Hwf(folder)
                .run("rows", "rows.hpl", "")
                .add(
                    "shell",
                    "SHELL",
                    "insertScript=Y exec_per_row=Y arg_from_previous=Y work_directory=${HERE} script='echo \"$1/$2\" >> out'")
                .hops("start * rows, rows + shell")
                .convertedOutcome())
        .isEqualTo("succeeded");
    assertThat(folder.resolve("out")).hasContent("x y/1\nz/2");
  }

  @Test
  void aFileIsNeverItsOwnReasonToBeDeleted() throws IOException {
    given("in/a");

    assertThat(one("MOVE_FILES", "iffileexists=delete_file" + transfer("in", "in", "")).outcome())
        .isEqualTo("failed");
    assertThat(one("MOVE_FILES", "iffileexists=do_nothing" + transfer("in", "in", "")).outcome())
        .isEqualTo("succeeded");
    assertThat(filesIn("in")).containsExactly("a");
  }

  @Test
  void anEmptyVariableAsTheWildcardCopiesEveryFile() throws IOException {
    given("in/a");

    assertThat(
            new Hwf(folder)
                .set("mask", "MASK", "", "CURRENT_WORKFLOW")
                .add(
                    "it",
                    "COPY_FILES",
                    "create_destination_folder=Y" + transfer("in", "out", "${MASK}"))
                .hops("start * mask, mask + it")
                .outcome())
        .isEqualTo("succeeded");
    assertThat(filesIn("out")).containsExactly("a");
  }
}
