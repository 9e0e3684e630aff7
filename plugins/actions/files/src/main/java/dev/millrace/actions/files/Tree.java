package dev.millrace.actions.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.file.Staging;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A file, a link, or a folder with all that it holds, as it was when it was listed. No link in it
 * is followed.
 *
 * @param entries by their paths from the top, each folder before what it holds
 */
record Tree(Path top, NavigableMap<Path, BasicFileAttributes> entries) {
  private static final int PIECE = 1 << 16;

  static Tree of(Path top) throws IOException, InterruptedException {
    NavigableMap<Path, BasicFileAttributes> entries = new TreeMap<>();
    try (Stream<Path> all = Files.walk(top)) {
      for (Iterator<Path> paths = all.iterator(); paths.hasNext(); ) {
        checkNotInterrupted();
        Path path = paths.next();
        entries.put(top.relativize(path), attributes(path));
      }
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
    return new Tree(top, entries);
  }

  /** Returns it without what some run has staged in it. */
  Tree published() {
    NavigableMap<Path, BasicFileAttributes> kept = new TreeMap<>(entries);
    kept.keySet().removeIf(Staging::hides);
    return new Tree(top, kept);
  }

  static void checkNotInterrupted() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  private static BasicFileAttributes attributes(Path path) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
  }

  /** Fails if any of it has been written to since it was listed. */
  void checkUnchanged() throws IOException {
    for (Map.Entry<Path, BasicFileAttributes> entry : entries.entrySet()) {
      Path path = top.resolve(entry.getKey());
      BasicFileAttributes now = attributes(path);
      if (now.size() != entry.getValue().size()
          || !now.lastModifiedTime().equals(entry.getValue().lastModifiedTime())) {
        throw new IOException(
            path + " changed meanwhile; wait for it with file-exists and stable-for");
      }
    }
  }

  /** Deletes what was listed. A file that has come since then stays, and makes this fail. */
  void delete() throws IOException, InterruptedException {
    for (Path name : entries.descendingKeySet()) {
      checkNotInterrupted();
      Files.deleteIfExists(top.resolve(name));
    }
  }

  /** Returns whether another has the same names and bytes. */
  boolean holdsTheSameAs(Tree other) throws IOException, InterruptedException {
    Set<Path> names = published().entries.keySet();
    if (!names.equals(other.published().entries.keySet())) {
      return false;
    }
    for (Path name : names) {
      if (!same(top.resolve(name), other.top.resolve(name))) {
        return false;
      }
    }
    return true;
  }

  private static boolean same(Path a, Path b) throws IOException, InterruptedException {
    BasicFileAttributes one = attributes(a);
    BasicFileAttributes other = attributes(b);
    if (one.isSymbolicLink() && other.isSymbolicLink()) {
      return Files.readSymbolicLink(a).equals(Files.readSymbolicLink(b));
    } else if (one.isRegularFile() && other.isRegularFile()) {
      return one.size() == other.size() && sameBytes(a, b);
    }
    return one.isDirectory() && other.isDirectory();
  }

  /** Files.mismatch cannot be interrupted. */
  private static boolean sameBytes(Path a, Path b) throws IOException, InterruptedException {
    try (InputStream one = Files.newInputStream(a);
        InputStream other = Files.newInputStream(b)) {
      byte[] piece;
      do {
        checkNotInterrupted();
        piece = one.readNBytes(PIECE);
        if (!Arrays.equals(piece, other.readNBytes(PIECE))) {
          return false;
        }
      } while (piece.length == PIECE);
      return true;
    }
  }
}
