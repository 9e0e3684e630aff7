package dev.millrace.engine.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** Deletes the staged files of processes that have died. No failure to do so fails a run. */
final class Leftovers {
  /** Keeps a loop that writes one file at a time into a huge folder from being quadratic. */
  private static final int ENTRIES_FOR_EACH_VISIT = 1000;

  private final Map<Path, Long> visitsToSkip = new HashMap<>();

  void clear(Path folder) {
    Long skips = visitsToSkip.remove(folder);
    if (skips != null) {
      skip(folder, skips - 1);
      return;
    }
    Map<Path, List<Path>> byLock = new HashMap<>();
    long count = 0;
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        count++;
        String name = String.valueOf(entry.getFileName());
        // Closing any channel to a lock of this process would release it, so none is ever opened.
        if (StagedName.isOfAnotherProcess(name) && Files.isRegularFile(entry, NOFOLLOW_LINKS)) {
          byLock
              .computeIfAbsent(folder.resolve(StagedName.lockOf(name)), absent -> new ArrayList<>())
              .add(entry);
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      LoggerFactory.getLogger(Leftovers.class).debug("cannot list {}", folder, e);
    }
    skip(folder, count / ENTRIES_FOR_EACH_VISIT);
    byLock.forEach(Leftovers::deleteIfAbandoned);
  }

  private void skip(Path folder, long visits) {
    if (visits > 0) {
      visitsToSkip.put(folder, visits);
    }
  }

  /** A lock is made before its files and deleted after them, so without it they have no owner. */
  private static void deleteIfAbandoned(Path lock, List<Path> files) {
    try {
      if (Files.notExists(lock, NOFOLLOW_LINKS)) {
        delete(files);
      } else if (Files.isRegularFile(lock, NOFOLLOW_LINKS)) {
        try (FileChannel channel = FileChannel.open(lock, READ)) {
          if (channel.tryLock(0, Long.MAX_VALUE, true) != null) {
            delete(files);
          }
        }
      }
    } catch (IOException | OverlappingFileLockException e) {
      LoggerFactory.getLogger(Leftovers.class).debug("cannot clear the files of {}", lock, e);
    }
  }

  private static void delete(List<Path> files) throws IOException {
    for (Path file : files) {
      Files.deleteIfExists(file);
    }
  }
}
