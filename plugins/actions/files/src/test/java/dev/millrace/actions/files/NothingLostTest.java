package dev.millrace.actions.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.file.Staging;
import dev.millrace.engine.workflow.ActionPath;
import dev.millrace.engine.workflow.WorkflowListener;
import dev.millrace.testkit.WorkflowTrial;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class NothingLostTest {
  @TempDir Path folder;

  private Path file(String name) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), name);
  }

  private void succeed(String settings) {
    new WorkflowTrial(folder).succeed("x: {type: files, with: " + settings + "}");
  }

  private String failure(String settings) {
    return new WorkflowTrial(folder).failure("x: {type: files, with: " + settings + "}");
  }

  private void pipe(String name) throws IOException, InterruptedException {
    assertThat(new ProcessBuilder("mkfifo", folder.resolve(name).toString()).start().waitFor())
        .isZero();
  }

  private void moveByCopying(String source, String target)
      throws IOException, InterruptedException {
    Path from = folder.resolve(source);
    Path to = folder.resolve(target);
    new DiskTransfer(from, to, true, false, Staging.access()).moveByCopying(from, to);
  }

  @ParameterizedTest
  @ValueSource(strings = {"old", "old/link", "old/**", "old/*/a"})
  void deleteNeverGoesThroughALink(String text) throws IOException {
    Path kept = file("kept/a");
    file("old/sub/a");
    Files.createSymbolicLink(folder.resolve("old/link"), kept.getParent());
    succeed("{delete: '" + text + "', recursive: true}");
    assertThat(kept).exists();
    assertThat(folder.resolve(text.equals("old/link") ? text : "old/sub/a")).doesNotExist();
  }

  @Test
  void foldersAreMadeAndAnEmptyOneOrABrokenLinkIsDeleted() throws IOException {
    succeed("{make-folder: [a/b, c]}");
    Files.createSymbolicLink(folder.resolve("broken"), folder.resolve("none"));
    succeed("{delete: [a/b, broken]}");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a", "c");
    assertThat(folder.resolve("a")).isEmptyDirectory();
  }

  @Test
  void aLinkIsNotMovedOntoItsOwnFile() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), file("a"));
    assertThat(failure("{move: link, to: a, overwrite: true}")).contains("one and the same");
    assertThat(failure("{move: a, to: link}")).contains("one and the same");
    assertThat(folder.resolve("a")).hasContent("a");
  }

  @Test
  void aCopyIsNoEasierToReadThanItsSourceOrWhatItReplaces() throws IOException {
    Set<PosixFilePermission> closed = PosixFilePermissions.fromString("rw-r-----");
    Files.setPosixFilePermissions(file("private"), closed);
    file("public");
    succeed("{copy: private, to: copy}");
    assertThat(Files.getPosixFilePermissions(folder.resolve("copy"))).isEqualTo(closed);
    succeed("{copy: public, to: copy, overwrite: true}");
    assertThat(Files.getPosixFilePermissions(folder.resolve("copy"))).isEqualTo(closed);
  }

  @Test
  void aMoveByCopyingKeepsBytesLinksAndTimes() throws IOException, InterruptedException {
    byte[] bytes = new byte[3_000_001];
    new Random(1).nextBytes(bytes);
    Files.setLastModifiedTime(
        Files.write(file("in/sub/a"), bytes), FileTime.fromMillis(86_400_000));
    Files.createSymbolicLink(folder.resolve("in/link"), Path.of("sub/a"));
    moveByCopying("in", "out");
    assertThat(folder.toFile().list()).containsExactly("out");
    assertThat(folder.resolve("out/link")).isSymbolicLink().hasBinaryContent(bytes);
    assertThat(Files.getLastModifiedTime(folder.resolve("out/sub/a")).toMillis())
        .isEqualTo(86_400_000);
  }

  @Test
  void aMoveByCopyingThatFailsLeavesOnlyItsSource() throws IOException, InterruptedException {
    file("in/a");
    pipe("in/z");
    assertThatThrownBy(() -> moveByCopying("in", "out")).hasMessageContaining("is a pipe");
    assertThat(folder.toFile().list()).containsExactly("in");
    assertThat(folder.resolve("in/a")).hasContent("in/a");
  }

  @Test
  void aFileThatIsWrittenToMeanwhileIsNotPublished() throws IOException, InterruptedException {
    Tree listed = Tree.of(file("a"));
    Files.writeString(folder.resolve("a"), "longer");
    try (StagedCopy copy = new StagedCopy(folder.resolve("b"), Staging.access())) {
      assertThatThrownBy(() -> copy.fill(listed, null)).hasMessageContaining("changed meanwhile");
    }
    assertThat(folder.toFile().list()).containsExactly("a");
  }

  @Test
  void whatSomeRunHasStagedIsNotCopied() throws IOException {
    file("in/a");
    try (Staging other = Staging.in(folder.resolve("in"))) {
      Files.writeString(other.path(), "half");
      succeed("{copy: [in], to: out}");
      succeed("{copy: [in], to: out}");
    }
    assertThat(folder.resolve("out").toFile().list()).containsExactly("a");
  }

  @Test
  void aCopyClearsTheOneThatAKilledRunLeft() throws IOException {
    file("in/a");
    file(".millrace-" + "d".repeat(39) + "1.tmp/a");
    succeed("{copy: [in], to: out}");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in", "out");
  }

  @Test
  void anInterruptStopsAMoveBeforeItsSourceGoes() throws IOException {
    file("a");
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> moveByCopying("a", "b")).isInstanceOf(InterruptedException.class);
    assertThat(folder.toFile().list()).containsExactly("a");
  }

  @Test
  void aRetryGoesOnWhereTheFailureWas() throws IOException, InterruptedException {
    Path first = file("a");
    file("in/b");
    pipe("in/c");
    WorkflowListener mender =
        new WorkflowListener() {
          @Override
          public void retrying(ActionPath action, String cause, int attempt, Duration pause) {
            assertThat(first.toFile().delete()).isTrue();
            assertThat(folder.resolve("in/c").toFile().delete()).isTrue();
          }
        };
    String workflow =
        "x: {type: files, with: {copy: [a, 'in/*'], to: out/}, retries: 1, retry-pause: 0}";
    var report = new WorkflowTrial(folder).check(workflow).run(mender);
    assertThat(report.succeeded()).isTrue();
    assertThat(report.action("x").attempts()).isEqualTo(2);
    assertThat(folder.resolve("out").toFile().list()).containsExactlyInAnyOrder("a", "b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "move: 'in/a*', to: in/, rename: '{name}.1', overwrite: true",
        "copy: 'in/a*', to: in/, rename: '{name}.1', overwrite: true",
        "move: 'in/a*', to: link/, rename: '{name}.1', overwrite: true",
        "move: in, pick: {subfolders: true}, to: in/done/, overwrite: true"
      })
  void noTargetMayBeAnotherOfTheSources(String settings) throws IOException {
    List<String> names = List.of("in/a", "in/a.1", "in/done/a");
    for (String name : names) {
      file(name);
    }
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("in"));
    assertThat(failure("{" + settings + "}")).contains("one of the sources too");
    names.forEach(name -> assertThat(folder.resolve(name)).hasContent(name));
    assertThat(folder.resolve("in").toFile().list()).hasSize(3);
  }

  @Test
  void aTargetWithTheSameContentsMayNotBeASourceEither() throws IOException {
    Files.copy(file("in/a"), folder.resolve("in/a.1"));
    assertThat(failure("{move: 'in/a*', to: in/, rename: '{name}.1'}"))
        .contains("one of the sources too");
    assertThat(folder.resolve("in").toFile().list()).containsExactlyInAnyOrder("a", "a.1");
  }

  @Test
  void emptyNamesAreRefused() throws IOException {
    Path kept = file("in/a");
    assertThatThrownBy(() -> succeed("{delete: in, pick: {names: ''}}"))
        .hasMessageContaining("\"names\" is empty");
    assertThat(kept).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM"})
  void appendedTextHasNoSecondMarkAndKeepsTheByteOrder(String first) throws IOException {
    succeed("{write: A, to: x, existing: append, encoding: " + first + "}");
    succeed("{write: B, to: x, existing: append, encoding: UTF-16}");
    assertThat(folder.resolve("x")).hasBinaryContent("AB".getBytes(Charset.forName(first)));
  }
}
