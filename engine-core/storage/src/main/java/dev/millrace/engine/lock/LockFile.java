package dev.millrace.engine.lock;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.file.FileProblem;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Lock;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLockInterruptionException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Properties;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The system's lock on an empty hidden file, which is there only while a run holds it. The file
 * that it stands for cannot be locked itself, since a commit replaces that one.
 */
final class LockFile implements Lock {
  /**
   * Closing any channel to a file drops the process's lock on it, so only one lock at a time opens
   * it. They are properties so that engines in several class loaders agree.
   */
  private static final Properties OPEN = System.getProperties();

  private final Path folder;
  private final Path path;
  private final String name;
  private final String subject;
  private final Deque<Path> madeFolders = new ArrayDeque<>();
  private @Nullable FileChannel channel;

  /** Shows that the locked file is the one at the path. Closing it would drop the lock too. */
  private @Nullable FileChannel witness;

  /**
   * Makes that of a file in a folder, or of all of them if the file's name is empty.
   *
   * @param rank starts its {@link #name}
   */
  LockFile(Path folder, String file, String rank, String subject) {
    this.folder = folder;
    this.subject = subject;
    name = rank + folder + "/" + file;
    // Named like a staged file, so that nothing lists it. Some disks ignore case.
    UUID digest = UUID.nameUUIDFromBytes(file.toLowerCase(Locale.ROOT).getBytes(UTF_8));
    path = folder.resolve(".millrace-" + digest.toString().replace("-", "") + ".tmp");
  }

  @Override
  public String name() {
    return name.toLowerCase(Locale.ROOT);
  }

  @Override
  public String subject() {
    return subject;
  }

  private String key() {
    return "millrace.lock." + path;
  }

  @Override
  public boolean tryAcquire() throws IOException {
    if (OPEN.putIfAbsent(key(), "open") != null) {
      return false;
    }
    FileChannel opened = null;
    try {
      opened = open();
      channel = tryLock(opened) ? opened : null;
      return channel != null;
    } catch (NoSuchFileException
        | FileAlreadyExistsException
        | OverlappingFileLockException raced) {
      return false;
    } catch (ClosedChannelException | FileLockInterruptionException stopped) {
      return false;
    } catch (AccessDeniedException e) {
      // Nor can this run write anything else there, which it will report.
      return Files.notExists(path);
    } catch (IOException e) {
      throw new Failure("cannot lock " + subject + ": " + FileProblem.reason(e), e);
    } finally {
      if (channel == null) {
        try (FileChannel unused = opened;
            FileChannel unusedWitness = witness) {
          // They must be closed before another thread may open the file.
        } finally {
          witness = null;
          OPEN.remove(key());
        }
      }
    }
  }

  /** On a file system with no locks, the check at the commit fails the later run. */
  private boolean tryLock(FileChannel open) throws IOException {
    try {
      if (open.tryLock() == null) {
        return false;
      }
    } catch (ClosedChannelException | FileLockInterruptionException stopped) {
      throw stopped;
    } catch (IOException hasNoLocks) {
      return true;
    }
    return isStillAtItsPath();
  }

  /**
   * The last holder may have deleted the file since it was opened. Java tells which file a channel
   * has only by refusing a second lock on it.
   */
  private boolean isStillAtItsPath() throws IOException {
    witness = FileChannel.open(path, WRITE, NOFOLLOW_LINKS);
    try {
      witness.tryLock();
      return false;
    } catch (OverlappingFileLockException same) {
      return true;
    }
  }

  private FileChannel open() throws IOException {
    if (Files.exists(path, NOFOLLOW_LINKS)) {
      return FileChannel.open(path, WRITE, NOFOLLOW_LINKS);
    }
    makeFolder(folder);
    FileChannel made = FileChannel.open(path, CREATE_NEW, WRITE);
    try {
      // Another user's run must be able to wait for it, and to take it from a dead process.
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-rw-rw-"));
    } catch (IOException | UnsupportedOperationException keepsNone) {
      // Then they keep nobody out.
    }
    return made;
  }

  private void makeFolder(Path missing) throws IOException {
    if (!Files.exists(missing)) {
      makeFolder(requireNonNull(missing.getParent()));
      madeFolders.push(Files.createDirectory(missing));
    }
  }

  @Override
  public void release() throws IOException {
    FileChannel held = channel;
    channel = null;
    try (held;
        FileChannel unused = witness) {
      witness = null;
      if (held != null) {
        Files.deleteIfExists(path);
      }
    } finally {
      if (held != null) {
        OPEN.remove(key());
      }
      removeEmptyFolders();
    }
  }

  private void removeEmptyFolders() {
    try {
      while (!madeFolders.isEmpty()) {
        Files.delete(madeFolders.pop());
      }
    } catch (IOException inUse) {
      madeFolders.clear();
    }
  }
}
