package dev.millrace.studio.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.studio.server.DataFolders.Contents;
import dev.millrace.studio.server.DataFolders.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFoldersTest {
  private final Path above;
  private final Path root;
  private final DataFolders folders;

  DataFoldersTest(@TempDir Path above) throws IOException {
    this.above = above;
    // What is above the studio's folder may be hidden, as may the folder.
    root = Files.createDirectories(above.resolve(".work/.studio"));
    folders = new DataFolders(new Workspace(root, Set.of()));
  }

  @Test
  void nothingHiddenOrOutsideIsListedOrRead() throws IOException {
    Path outside = Files.createFile(above.resolve("outside.csv"));
    Files.createFile(root.resolve("a.csv"));
    Files.createFile(root.resolve(".env"));
    Files.createDirectory(root.resolve("sub"));
    Files.createSymbolicLink(root.resolve("same.csv"), root.resolve("a.csv"));
    Files.createSymbolicLink(root.resolve("link.csv"), outside);
    Files.createSymbolicLink(root.resolve("up"), above);
    Files.createSymbolicLink(root.resolve("env.csv"), root.resolve(".env"));
    Files.createSymbolicLink(root.resolve("gone.csv"), root.resolve("nowhere"));

    assertThat(folders.list("", "").entries())
        .extracting(Entry::path)
        .containsExactly("sub", "a.csv", "same.csv");
    for (String name :
        List.of(
            "link.csv",
            "up/outside.csv",
            "../../outside.csv",
            outside.toString(),
            ".env",
            "env.csv",
            "*.csv",
            "sub")) {
      assertThatThrownBy(() -> folders.location(name), name).isInstanceOf(Rejection.class);
    }
    for (String name : List.of("up", "..", "sub/../..", above.toString(), "a.csv")) {
      assertThatThrownBy(() -> folders.list(name, ""), name).isInstanceOf(Rejection.class);
    }
  }

  @Test
  void aLargeFolderGivesItsFirstNamesAndAFilterFindsTheOthers() throws IOException {
    for (int i = 0; i < DataFolders.MOST_ENTRIES + 7; i++) {
      Files.createFile(root.resolve("Part-" + (1000 + i)));
    }

    Contents all = folders.list("", "");

    assertThat(all.entries()).hasSize(DataFolders.MOST_ENTRIES).startsWith(file("Part-1000"));
    assertThat(all.more()).isEqualTo(7);
    assertThat(folders.list("", "part-1206"))
        .isEqualTo(new Contents(List.of(file("Part-1206")), 0));
  }

  @Test
  void anArchiveOpensLikeAFolderUnlessAFolderWouldStandInForIt() throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(root.resolve("a.zip")))) {
      for (String name : List.of("d/", "d/b.csv", "d/.DS_Store")) {
        zip.putNextEntry(new ZipEntry(name));
      }
    }

    assertThat(folders.list("a.zip", "").entries())
        .extracting(Entry::path)
        .containsExactly("a.zip!/d/b.csv");
    assertThat(folders.location("a.zip!/d/b.csv")).isEqualTo("a.zip!/d/b.csv");
    Files.createSymbolicLink(root.resolve("a.zip!"), above);
    assertThatThrownBy(() -> folders.location("a.zip!/d/b.csv")).isInstanceOf(Rejection.class);
  }

  @Test
  void aFileIsNeverTakenForStandardInputOrAnAddress() throws IOException {
    for (String name : List.of("-", "jdbc:a.db")) {
      Files.createFile(root.resolve(name));
      assertThat(folders.location(name)).isEqualTo("./" + name);
    }
  }

  private static Entry file(String name) {
    return new Entry(name, name, "file", 0);
  }
}
