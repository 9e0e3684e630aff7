package dev.millrace.storage.sftp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.file.Location;
import dev.millrace.api.file.StagedOutput;
import dev.millrace.api.file.Storage;
import dev.millrace.api.file.Storage.Entry;
import dev.millrace.fixtures.storage.SshServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest {
  private static final byte[] NEW = "new".getBytes(UTF_8);

  @TempDir static Path home;
  @TempDir Path folder;
  private Client client;

  @BeforeEach
  void connect() throws IOException {
    client = Client.of(SshServer.shared(), home);
  }

  private List<String> matches(String glob) throws IOException {
    return new Location(client.url + folder + "/" + glob, folder)
        .matches(client.storage()).stream().map(Entry::name).toList();
  }

  private static void chmod(Path path, String permissions) throws IOException {
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
  }

  @Test
  void anEngineThatClosesEndsItsSessions() throws Exception {
    client.logIn();
    List<Thread> threads = SftpPlugin.sessionThreads();
    assertThat(threads).anyMatch(thread -> thread.getName().startsWith("sshj"));

    new SftpPlugin().stop();

    for (Thread thread : threads) {
      thread.join();
    }
    client.logIn();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a b",
        "50%20",
        "a*?[b]",
        "back\\slash",
        "a@b:c#d",
        "line\nbreak\n",
        "-rf",
        "~",
        " end. "
      })
  void aNameStandsForItself(String name) throws IOException {
    client.write(folder.resolve(name), NEW);

    assertThat(folder.toFile().list()).containsExactly(name);
    assertThat(matches("*")).containsExactly(name);
    assertThat(client.read(client.entry(folder.resolve(name)))).isEqualTo(NEW);
  }

  @Test
  void aTildeIsTheHomeFolderAndBothSpellingsHaveOneRealAddress() throws IOException {
    Storage storage = client.storage();
    Path file = Files.writeString(SshServer.shared().home().resolve("mine"), "text");

    assertThat(storage.list(client.url + "/~/"))
        .extracting(Entry::address)
        .contains(client.url + "/~/mine");
    assertThat(storage.realAddress(client.url + "/~/mine"))
        .isEqualTo(storage.realAddress(client.url + file));
    assertThat(storage.realAddress(client.url + "/~/no/such").orElseThrow())
        .endsWith("/home/no/such");
  }

  @Test
  void linksAreFollowedAndStayLinks() throws IOException {
    Path real =
        Files.writeString(Files.createDirectory(folder.resolve("real")).resolve("a"), "old text");
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("real/a"));
    Files.createSymbolicLink(folder.resolve("broken"), Path.of("nowhere"));

    assertThat(client.storage().list(client.url + folder + "/"))
        .extracting(entry -> entry.name() + " " + entry.size())
        .containsExactlyInAnyOrder("real 0", "link 8");
    client.write(link, NEW);
    assertThat(link).isSymbolicLink();
    client.storage().delete(client.url + link);
    assertThat(real).hasBinaryContent(NEW);
  }

  @Test
  void aLinkToAFolderAboveFailsAGlobThatWouldGoRoundIt() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "");
    Files.createSymbolicLink(folder.resolve("again"), folder);

    assertThat(matches("*.csv")).containsExactly("a.csv");
    assertThatThrownBy(() -> matches("**/*.csv"))
        .hasMessageEndingWith("again is a link to a folder above it");
  }

  @ParameterizedTest
  @ValueSource(strings = {"---------", "r--------", "--x------"})
  void aDeniedFolderIsNeverEmpty(String permissions) throws IOException {
    Path closed = Files.createDirectory(folder.resolve("closed"));
    Files.writeString(closed.resolve("a.csv"), "");
    chmod(closed, permissions);

    assertThatThrownBy(() -> matches("closed/*.csv")).hasMessageContaining("permission denied");
    assertThatThrownBy(() -> matches("**/*.csv"))
        .hasMessageContaining("permission denied for the folder " + closed);
    chmod(closed, "rwx------");
  }

  @Test
  void aPipeIsNeitherAnEmptyFileNorReplaced() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();

    assertThatThrownBy(() -> client.read(client.entry(pipe)))
        .hasMessageContaining("a pipe or a device");
    assertThatThrownBy(() -> client.stage(pipe, false)).hasMessageContaining("a pipe or a device");
  }

  @Test
  void aFileThatGrowsWhileItIsReadFails() throws IOException {
    Path file = Files.write(folder.resolve("a"), Client.noise(8_000_000));
    FileTime time = Files.getLastModifiedTime(file);
    Entry entry = client.entry(file);

    try (InputStream in = client.storage().read(entry, 0, entry.size())) {
      assertThat(in.readNBytes(10)).hasSize(10);
      Files.setLastModifiedTime(Files.write(file, NEW, APPEND), time);

      assertThatThrownBy(in::readAllBytes).hasMessageContaining("it has changed");
    }
  }

  @Test
  void noFileIsReadWhileItCanChangeAndKeepItsVersion() throws IOException {
    client.clock = Clock.systemUTC();
    Entry entry = client.entry(Files.write(folder.resolve("a"), NEW));

    assertThat(client.read(entry)).isEqualTo(NEW);
    assertThat(Instant.now()).isAfterOrEqualTo(entry.modified().plusSeconds(1));
  }

  @Test
  void anyRangeOfAnUploadHasItsBytes() throws IOException {
    byte[] bytes = Client.noise(5_000_000);
    client.write(folder.resolve("a"), bytes);
    Entry entry = client.entry(folder.resolve("a"));
    Random random = new Random(1);

    assertThat(folder.resolve("a")).hasBinaryContent(bytes);
    for (int i = 0; i < 20; i++) {
      int from = random.nextInt(bytes.length);
      int length = random.nextInt(Math.min(bytes.length - from, 4 << i) + 1);
      try (InputStream in = client.storage().read(entry, from, length)) {
        assertThat(in.readAllBytes()).isEqualTo(Arrays.copyOfRange(bytes, from, from + length));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-r-----", "r--r--r--", "rwxrwxrwx"})
  void aReplacedFileKeepsItsPermissions(String permissions) throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "old");
    chmod(file, permissions);

    client.write(file, NEW);

    assertThat(file).hasBinaryContent(NEW);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo(permissions);
  }

  @Test
  void foldersThatSeveralOutputsShareGoWithTheLastOfThem() throws IOException {
    Path kept = Files.createDirectory(folder.resolve("kept"));
    List<StagedOutput> outputs = new ArrayList<>();
    for (String name : List.of("x/a", "x/y/b", "x/y/z/c", "d")) {
      outputs.add(client.stage(kept.resolve(name), false));
    }
    for (StagedOutput output : outputs) {
      output.prepare();
    }

    for (StagedOutput output : outputs) {
      output.abort();
    }

    assertThat(kept).isEmptyDirectory();
  }

  @Test
  void anAppendFailsIfTheFileChangesEvenAfterItIsPrepared() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "old");
    try (StagedOutput output = client.stage(file, true)) {
      output.write(NEW);
      output.prepare();
      Files.writeString(file, "another's");

      assertThatThrownBy(output::commit).hasMessageContaining("something else has changed it");
      output.abort();
    }

    assertThat(file).hasContent("another's");
    assertThat(folder.toFile().list()).containsExactly("a");
  }

  @Test
  void ofAppendsThatCommitAtOnceExactlyOneSucceeds() throws Exception {
    Path file = Files.writeString(folder.resolve("a"), "old");
    List<Callable<Boolean>> commits = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      StagedOutput output = client.stage(file, true);
      output.write(NEW);
      output.prepare();
      commits.add(
          () -> {
            try {
              output.commit();
              return true;
            } catch (IOException lost) {
              output.abort();
              return false;
            }
          });
    }

    assertThat(together(commits)).containsOnlyOnce(true);
    assertThat(file).hasContent("oldnew");
    assertThat(folder.toFile().list()).containsExactly("a");
  }

  @Test
  void manyThreadsAndFilesShareOneChannel() throws Exception {
    try (SshServer strict = new SshServer("", "MaxSessions 1", "MaxStartups 1")) {
      Client one = Client.of(strict, folder);
      byte[] bytes = Client.noise(100_000);
      List<Callable<Boolean>> work = new ArrayList<>();
      for (int i = 0; i < 40; i++) {
        Path file = folder.resolve("out/" + i % 3 + "/" + i);
        work.add(
            () -> {
              one.write(file, bytes);
              return Arrays.equals(one.read(one.entry(file)), bytes);
            });
      }

      assertThat(together(work)).containsOnly(true);
    }
  }

  private static List<Boolean> together(List<Callable<Boolean>> work) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Boolean> results = new ArrayList<>();
      for (Future<Boolean> result : threads.invokeAll(work)) {
        results.add(result.get());
      }
      return results;
    } finally {
      threads.shutdown();
    }
  }
}
