package dev.millrace.actions.files;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A temporary folder stands in for the root, and is written ROOT. Nothing is deleted. */
class GuardTest {
  private Path root;
  private Path workflow;
  private Guard guard;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    root = folder.toRealPath();
    workflow = Files.createDirectories(root.resolve("srv/jobs/night[1]"));
    Files.createDirectory(workflow.resolve("out"));
    Files.createSymbolicLink(workflow.resolve("here"), workflow);
    guard = new Guard(workflow, Files.createDirectories(root.resolve("home/me")), List.of(root));
  }

  private Location at(String text) {
    return new Location(text.replace("ROOT", root.toString()), workflow);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          ROOT/,           it is the root folder
          ROOT/*,          searches the root folder
          ROOT/**/*.csv,   searches the root folder
          ROOT/tmp,        top of the file system
          ROOT/tmp/*,      top of the file system
          ROOT/home/me,    your home folder
          ROOT/home/me/**, every file in your home folder
          ./,              the workflow's folder
          out/..,          the workflow's folder
          none/..,         the workflow's folder
          here/.,          the workflow's folder
          ..,              above the workflow's folder
          *.*,             every file in the workflow's folder
          **/*,            every file in the workflow's folder
          here/*,          every file in the workflow's folder
          out/,            a name is missing
          out/.,           a name is missing
          out//*,          a name is missing
          """)
  void whatAnEmptyParameterLeavesIsNotDeleted(String text, String reason) {
    assertThatThrownBy(() -> guard.checkDelete(at(text)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"out", "out/*", "*.tmp", "here", "../other", "ROOT/tmp/*.csv", "ROOT/home/me/a"})
  void anOrdinaryPathMayBeDeleted(String text) {
    assertThatCode(() -> guard.checkDelete(at(text))).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ROOT/*.csv", ".", "*", "out/"})
  void whatAnEmptyParameterLeavesIsNotMoved(String text) {
    assertThatThrownBy(() -> guard.checkMove(at(text))).hasMessageStartingWith("will not move");
  }

  @Test
  void anInboxAtTheTopMayBeEmptiedByAMove() {
    assertThatCode(() -> guard.checkMove(at("ROOT/inbox/*"))).doesNotThrowAnyException();
  }

  @Test
  void theRootIsNoDestination() {
    assertThatThrownBy(() -> guard.checkDestination(at("ROOT/")))
        .hasMessageContaining("root folder");
  }
}
