package dev.millrace.hop.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.hop.fixtures.HopTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultFilesTest {
  private static final String MOVE =
      "action=move destination_folder=${HERE}/done CreateDestinationFolder=Y";
  private static final String ADD =
      "fields{field{name=${HERE}/in filemask=.*csv} field{name=${HERE}/in/a.csv}}";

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

  private void writer(String options) {
    new HopTrial(folder)
        .grid("rows", "a: String", "x")
        .then(
            "write",
            "TextFileOutput",
            "separator=; file{name=${HERE}/out extention=txt add_to_result_filenames=Y "
                + options
                + "}")
        .save("write.hpl");
  }

  @Test
  void theNamesPassThroughNestedWorkflows() throws IOException {
    given("in/a.csv", "in/b%\n.csv", "in/c.csv", "in/d.txt");
    one("ADD_RESULT_FILENAMES", "fields{field{name=${HERE}/in filemask=(?s).*csv}}")
        .save("add.hwf");
    one("COPY_MOVE_RESULT_FILENAMES", MOVE).save("move.hwf");

    assertThat(
            new Hwf(folder)
                .run("add", "add.hwf", "")
                .add("drop", "DELETE_RESULT_FILENAMES", "specify_wildcard=Y wildcard=c.*")
                .run("move", "move.hwf", "")
                .add(
                    "count", "SIMPLE_EVAL", "valuetype=resultfiles fieldtype=number comparevalue=2")
                .hops("start * add, add + drop, drop + move, move + count")
                .convertedOutcome())
        .isEqualTo("succeeded");
    assertThat(filesIn("done")).containsExactly("a.csv", "b%\n.csv");
  }

  @Test
  void aPipelinesOutputIsAmongThemWhereItsNameIsKnown() throws IOException {
    writer("");

    assertThat(
            new Hwf(folder)
                .run("write", "write.hpl", "")
                .add("move", "COPY_MOVE_RESULT_FILENAMES", MOVE)
                .hops("start * write, write + move")
                .convertedOutcome())
        .isEqualTo("succeeded");
    assertThat(filesIn("done")).containsExactly("out.txt");
  }

  @Test
  void aScriptInANestedWorkflowCanFollowAMoveOfThemOrOfNone() throws IOException {
    given("in/a.csv", "in/it's, ${X}.csv");
    one("SHELL", "insertScript=Y script=true").save("shell.hwf");
    assertThat(
            new Hwf(folder)
                .add("none", "COPY_MOVE_RESULT_FILENAMES", MOVE)
                .add("add", "ADD_RESULT_FILENAMES", ADD)
                .add("move", "COPY_MOVE_RESULT_FILENAMES", MOVE)
                .run("shell", "shell.hwf", "")
                .hops("start * none, none + add, add + move, move + shell")
                .outcome())
        .isEqualTo("succeeded");
    assertThat(filesIn("done")).containsExactly("a.csv", "it's, ${X}.csv");
  }

  @Test
  void aListThatCouldDifferFromHopsIsRefused() {
    writer("add_date=Y");
    one("COPY_MOVE_RESULT_FILENAMES", MOVE).save("move.hwf");
    Map.of(
            "start * write, write + move", "adds files that only the run can tell",
            "start * add, add - move", "hands on none when it fails",
            "start * add, start * move", "another branch")
        .forEach(
            (hops, reason) ->
                assertThatThrownBy(
                        () ->
                            new Hwf(folder)
                                .run("write", "write.hpl", "")
                                .add("add", "ADD_RESULT_FILENAMES", ADD)
                                .run("move", "move.hwf", "")
                                .hops(hops)
                                .outcome())
                    .hasMessageContaining(reason));
  }

  @Test
  void clearingTheListSettlesIt() throws IOException {
    writer("add_date=Y");
    given("in/a.csv");

    assertThat(
            new Hwf(folder)
                .run("write", "write.hpl", "")
                .add("add", "ADD_RESULT_FILENAMES", "delete_all_before=Y " + ADD)
                .add("move", "COPY_MOVE_RESULT_FILENAMES", MOVE)
                .hops("start * write, write + add, add + move")
                .outcome())
        .isEqualTo("succeeded");
    assertThat(filesIn("done")).containsExactly("a.csv");
  }

  @Test
  void aFileThatOnlyTheRunCanNameFailsOnADoubtfulList() {
    writer("add_date=Y");
    one("COPY_MOVE_RESULT_FILENAMES", MOVE).save("move.hwf");

    assertThat(
            new Hwf(folder)
                .set("name", "NEXT", "move", "CURRENT_WORKFLOW")
                .run("write", "write.hpl", "")
                .run("move", "${NEXT}.hwf", "")
                .hops("start * name, name + write, write + written, written + move")
                .outcome())
        .isEqualTo("written failed");
  }

  @Test
  void pipelinesSetAndGetThem() {
    given("in/a.csv");
    new HopTrial(folder)
        .grid("rows", "file: String", folder + "/b.log", folder + "/b.log")
        .then("keep", "FilesToResult", "filename_field=file file_type=LOG")
        .save("set.hpl");
    new HopTrial(folder)
        .add("get", "FilesFromResult", "")
        .then(
            "write",
            "TextFileOutput",
            "separator=; format=UNIX file{name=${HERE}/out} fields{field{name=type} field{name=filename} field{name=origin}}")
        .save("get.hpl");

    assertThat(
            new Hwf(folder)
                .add("add", "ADD_RESULT_FILENAMES", ADD)
                .run("set", "set.hpl", "")
                .run("get", "get.hpl", "")
                .hops("start * add, add + set, set + get")
                .outcome())
        .isEqualTo("succeeded");
    assertThat(folder.resolve("out")).hasContent("General;a.csv;\nLog;b.log;keep");
  }

  @Test
  void aPipelineMayBeTheFirstToSetThem() {
    new HopTrial(folder)
        .grid("rows", "file: String", folder + "/b.log")
        .then("keep", "FilesToResult", "filename_field=file")
        .save("set.hpl");
    new HopTrial(folder)
        .add("get", "FilesFromResult", "")
        .then(
            "write",
            "TextFileOutput",
            "separator=; format=UNIX file{name=${HERE}/out} fields{field{name=filename}}")
        .save("get.hpl");

    assertThat(
            new Hwf(folder)
                .run("set", "set.hpl", "")
                .run("get", "get.hpl", "")
                .hops("start * set, set + get")
                .outcome())
        .isEqualTo("succeeded");
    assertThat(folder.resolve("out")).hasContent("b.log");
  }
}
