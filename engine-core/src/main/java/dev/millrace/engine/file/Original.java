package dev.millrace.engine.file;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** A file as it was when a run began to append. Replacing any other version would lose rows. */
final class Original {
  private static final String MISSING = "missing";

  private final Path file;
  private final String version;

  Original(Path file) throws IOException {
    this.file = file;
    version = versionNow();
  }

  void checkUnchanged() throws IOException {
    if (!version.equals(versionNow())) {
      throw changed();
    }
  }

  /** Checks and replaces as one step, so that of two runs that have both prepared, one fails. */
  void replaceWith(Path staged) throws IOException {
    // A file lock keeps out only other processes.
    synchronized (Original.class) {
      if (version.equals(MISSING) && link(staged)) {
        // It is published, so nothing may fail now.
        boolean unused = staged.toFile().delete();
        return;
      }
      try (FileChannel open = canLock() ? FileChannel.open(file, WRITE) : null) {
        if (open != null && isLockedElsewhere(open)) {
          throw new FileProblem("something else has locked it; run again when that has ended");
        }
        checkUnchanged();
        Files.move(staged, file, ATOMIC_MOVE);
      }
    }
  }

  /** Unlike a rename, a link replaces nothing. Returns false where there are no links. */
  private boolean link(Path staged) throws FileProblem {
    try {
      Files.createLink(file, staged);
      return true;
    } catch (FileAlreadyExistsException e) {
      throw changed();
    } catch (IOException | UnsupportedOperationException e) {
      return false;
    }
  }

  /** Windows cannot replace a file that is open. */
  private boolean canLock() {
    return Files.exists(file)
        && file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static boolean isLockedElsewhere(FileChannel open) {
    try {
      return open.tryLock() == null;
    } catch (IOException e) {
      // This file system has no locks.
      return false;
    }
  }

  private String versionNow() throws IOException {
    if (!Files.exists(file)) {
      return MISSING;
    }
    BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
    return now.fileKey() + " " + now.size() + " " + now.lastModifiedTime();
  }

  private static FileProblem changed() {
    return new FileProblem("something else changed it while this run was appending; run again");
  }
}
