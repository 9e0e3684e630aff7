package dev.millrace.actions.fileexists;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a location holds at one moment. Two are equal if nothing has changed in between. */
record LocationState(Map<String, Version> files) {
  private static final LocationState NOTHING = new LocationState(Map.of());

  record Version(@Nullable Object key, long size, @Nullable Instant modified) {}

  /** Looks, and if asked, at everything inside a folder too. */
  static LocationState of(Location location, boolean inside) {
    try {
      Map<String, Version> files = new HashMap<>();
      for (Path match : matches(location)) {
        try (Stream<Path> all = Files.walk(match.toRealPath(), inside ? Integer.MAX_VALUE : 0)) {
          for (Path file : all.toList()) {
            BasicFileAttributes now =
                Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            files.put(
                file.toString(),
                new Version(now.fileKey(), now.size(), now.lastModifiedTime().toInstant()));
          }
        } catch (UncheckedIOException e) {
          throw requireNonNull(e.getCause());
        }
      }
      return new LocationState(files);
    } catch (NoSuchFileException renamedMeanwhile) {
      return NOTHING;
    } catch (AccessDeniedException e) {
      throw new Failure("cannot look at " + e.getFile() + ": permission denied", e);
    } catch (IOException e) {
      throw new Failure("cannot look for " + e.getMessage(), e);
    }
  }

  /** Like {@link #of}, at an address. */
  static LocationState at(Location location, Storage storage, boolean globs, boolean inside) {
    try {
      Map<String, Version> files = new HashMap<>();
      Deque<Storage.Entry> found =
          new ArrayDeque<>(
              globs
                  ? location.matches(storage)
                  : storage.stat(location.address()).stream().toList());
      for (Storage.Entry entry = found.poll(); entry != null; entry = found.poll()) {
        String address = entry.address();
        files.put(address, new Version(entry.version(), entry.size(), entry.modified()));
        if (inside && entry.isFolder()) {
          found.addAll(storage.list(address + (address.endsWith("/") ? "" : "/")));
        }
      }
      return new LocationState(files);
    } catch (IOException e) {
      throw new Failure("cannot look for " + location.name() + ": " + FileProblem.reason(e), e);
    }
  }

  /** Looks at the files that are picked from a folder. */
  static LocationState picked(Location folder, Storage storage, FileSelection pick) {
    try {
      Map<String, Version> files = new HashMap<>();
      for (Storage.Entry entry : pick.in(folder, storage, true).orElseGet(TreeMap::new).values()) {
        if (!entry.isFolder()) {
          files.put(entry.address(), new Version(entry.version(), entry.size(), entry.modified()));
        }
      }
      return new LocationState(files);
    } catch (IOException e) {
      throw new Failure("cannot look in " + folder.name() + ": " + FileProblem.reason(e), e);
    }
  }

  private static List<Path> matches(Location location) throws IOException {
    try {
      location.path().getFileSystem().provider().checkAccess(location.path());
    } catch (AccessDeniedException e) {
      // A folder that cannot be read says nothing about the file, so this must not be a branch.
      throw e;
    } catch (FileSystemException absent) {
      return location.matches().stream().filter(Files::exists).toList();
    }
    return List.of(location.path());
  }

  boolean isEmpty() {
    return files.isEmpty();
  }
}
