package dev.millrace.actions.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import dev.millrace.testkit.WorkflowTrial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManageFilesTest extends ActionContract {
  private static ActionCase files(String settings) {
    return ActionCase.of(new ManageFiles(), settings)
        .givenFile("in/a.csv", "a")
        .givenFile("in/b.csv", "b")
        .givenFile("in/sub/a.csv", "below");
  }

  @Override
  protected List<ActionCase> cases() {
    return List.of(
        files("{copy: in/a.csv, to: new/c.csv}")
            .expectFile("new/c.csv", "a")
            .expectMessage("copied in/a.csv to new/c.csv"),
        files("{copy: ['in/*.csv', in/a.csv], to: out/}")
            .expectFile("out/a.csv", "a")
            .expectFile("out/b.csv", "b"),
        files("{delete: 'in/*.csv', globs: false}").expectMessage("nothing to delete"),
        files("{delete: 'in/[a].csv', globs: false}")
            .givenFile("in/[a].csv", "")
            .expectNoFile("in/[a].csv"),
        files("{copy: in/sub, to: out/}").expectFile("out/sub/a.csv", "below"),
        files("{copy: in/sub, to: out}").givenFile("out/a.csv", "below"),
        files("{copy: in/a.csv, to: in/b.csv, overwrite: true}").expectFile("in/b.csv", "a"),
        files("{move: in/a.csv, to: out/}").expectNoFile("in/a.csv").expectFile("out/a.csv", "a"),
        files("{move: in/sub, to: out}")
            .expectNoFile("in/sub/a.csv")
            .expectFile("out/a.csv", "below"),
        files("{move: in/a.csv, to: out/}").givenFile("out/a.csv", "a").expectNoFile("in/a.csv"),
        files("{move: in/a.csv, to: in/b.csv, overwrite: true}")
            .expectNoFile("in/a.csv")
            .expectFile("in/b.csv", "a"),
        files("{move: 'in/*.csv', to: out/}")
            .givenFile("out/b.csv", "x")
            .expectFailure("set overwrite: true"),
        files("{move: 'in/**/*.csv', to: out/, overwrite: true}")
            .expectFailure("in/a.csv and in/sub/a.csv would both become out/a.csv"),
        files("{move: [in/a.csv, none], to: out/}").expectFailure("there is no none"),
        files("{move: [in, in/a.csv], to: out/}").expectFailure("is moved too"),
        files("{move: in/a.csv, to: in/sub/../, overwrite: true}")
            .expectFailure("one and the same"),
        files("{move: in/a.csv, to: in/sub, overwrite: true}").expectFailure("end \"to\" in /"),
        files("{move: in/sub, to: in, overwrite: true}").expectFailure("never merged or replaced"),
        files("{move: 'in/[a].csv', to: out}").expectFailure("write \"out/\""),
        files("{copy: in, to: in/sub/}").expectFailure("inside itself"),
        files("{copy: 'in/*.json', to: out/}").expectFailure("no file matches in/*.json"),
        files("delete: [none, 'none/*']").expectMessage("nothing to delete"),
        files("delete: 'in/*'").expectNoFile("in/a.csv").expectNoFile("in/b.csv"),
        files("delete: [in/a.csv, in/sub]").expectFailure("set recursive: true"),
        files("{delete: [in/sub, in/sub/a.csv], recursive: true}").expectNoFile("in/sub/a.csv"),
        files("make-folder: in"),
        files("make-folder: in/a.csv").expectFailure("is in the way"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                                | exactly one of
          {copy: a, delete: b, to: c}       | exactly one of
          {move: a}                         | "to" is required
          {delete: a, to: b}                | "to" goes only with
          {copy: a, to: b, recursive: true} | "recursive" goes only with
          {copy: [a, b], to: c}             | write "c/"
          {move: "in/*", to: c}             | write "c/"
          {delete: ""}                      | not a path
          {delete: ., recursive: true}      | the workflow's folder
          {delete: "*"}                     | every file in the workflow's folder
          """)
  void aMistakeIsRefusedBeforeTheRun(String settings, String message, @TempDir Path folder) {
    assertThat(new WorkflowTrial(folder).refusal("x: {type: files, with: " + settings + "}"))
        .contains(message);
  }
}
