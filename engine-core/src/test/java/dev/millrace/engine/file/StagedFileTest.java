package dev.millrace.engine.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs that share a folder or a file. The soak's tests do the same with real processes. */
class StagedFileTest {
  private static final String DEAD_LOCK = ".millrace-" + "d".repeat(32) + "00000000.tmp";
  private static final String DEAD_FILE = StagedName.numbered(DEAD_LOCK, 1);

  @TempDir Path folder;

  private StagedFile stage(String name, boolean append) throws IOException {
    StagedFile file = new StagedFile(name, folder.resolve(name), append);
    file.write("new".getBytes(UTF_8));
    file.close();
    return file;
  }

  private static void publish(StagedFile file) throws IOException {
    file.prepare();
    file.commit();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whatADeadProcessLeftIsCleared(boolean withItsLock) throws IOException {
    Files.writeString(folder.resolve(DEAD_FILE), "half");
    if (withItsLock) {
      Files.createFile(folder.resolve(DEAD_LOCK));
    }

    publish(stage("out.csv", false));

    assertThat(folder.toFile().list()).containsExactly("out.csv");
  }

  @Test
  void soIsWhatItStagedBeforeTheTargetHadAFolder() throws IOException {
    Files.createFile(folder.resolve(DEAD_LOCK));
    Files.createFile(folder.resolve(DEAD_FILE));
    Files.createDirectories(folder.resolve("a/b"));

    publish(stage("a/b/out.csv", false));

    assertThat(folder.toFile().list()).containsExactly("a");
  }

  @Test
  void hiddenFoldersAndFilesThatNoLockGuardsStay() throws IOException {
    Path unguarded = Files.createFile(folder.resolve(TemporaryFile.randomName()));
    Path ofSpark = Files.createDirectory(folder.resolve(TemporaryFile.randomName()));
    Path lookalike = Files.createDirectory(folder.resolve(DEAD_FILE));

    publish(stage("out.csv", false));

    assertThat(List.of(unguarded, ofSpark, lookalike)).allMatch(Files::exists);
  }

  @Test
  void aClosedFileOfThisProcessOutlivesOtherRuns() throws IOException {
    StagedFile slow = stage("slow.csv", false);
    publish(stage("quick.csv", false));
    stage("failed.csv", false).abort();
    new Leftovers().clear(folder);

    publish(slow);

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("slow.csv", "quick.csv");
  }

  @Test
  void manyFoldersShareOneOpenLock() throws IOException {
    List<StagedFile> files = new ArrayList<>();
    Set<Object> locks = new HashSet<>();
    for (int number = 0; number < 20; number++) {
      Path below = Files.createDirectory(folder.resolve("f" + number));
      files.add(stage("f" + number + "/out.csv", false));
      Path lock = below.resolve(StagedName.lockOf(below.toFile().list()[0]));
      locks.add(Files.getAttribute(lock, "fileKey"));
    }

    for (StagedFile file : files) {
      file.abort();
    }

    assertThat(locks).hasSize(1);
    assertThat(folder.toFile().listFiles()).allSatisfy(each -> assertThat(each).isEmptyDirectory());
  }

  @Test
  void aHugeFolderIsNotListedAtEveryVisit() throws IOException {
    for (int number = 0; number < 1000; number++) {
      Files.createFile(folder.resolve(number + ".csv"));
    }
    Leftovers leftovers = new Leftovers();
    leftovers.clear(folder);
    Path dead = Files.createFile(folder.resolve(DEAD_FILE));

    leftovers.clear(folder);
    assertThat(dead).exists();
    leftovers.clear(folder);
    assertThat(dead).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"old ", ""})
  void ofTwoAppendsTheSecondFailsBeforeItsRunPublishesAnything(String old) throws IOException {
    if (!old.isEmpty()) {
      Files.writeString(folder.resolve("out.csv"), old);
    }
    StagedFile first = stage("out.csv", true);
    StagedFile second = stage("out.csv", true);
    first.prepare();

    assertThatThrownBy(second::prepare).hasMessageContaining("something else has locked it");
    first.commit();
    assertThatThrownBy(second::prepare).hasMessageContaining("something else changed it");
    second.abort();

    assertThat(folder.resolve("out.csv")).hasContent(old + "new");
    assertThat(folder.toFile().list()).containsExactly("out.csv");
  }

  @Test
  void aHiddenFileThatHasGoneFailsBeforeAnythingIsPublished() throws IOException {
    StagedFile file = new StagedFile("out.csv", folder.resolve("out.csv"), false);
    for (String name : folder.toFile().list()) {
      Files.delete(folder.resolve(name));
    }

    assertThatThrownBy(file::prepare).hasMessageContaining("has deleted its hidden file");
    file.abort();
  }
}
