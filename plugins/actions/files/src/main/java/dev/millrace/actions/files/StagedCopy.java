package dev.millrace.actions.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.file.Staging;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Set;

/** A copy under a hidden name beside its target. Closing it removes what has not been renamed. */
final class StagedCopy implements AutoCloseable {
  private static final int PIECE = 1 << 20;

  private final Staging staging;
  private final boolean posix;

  StagedCopy(Path target) throws IOException {
    staging = Staging.in(requireNonNull(target.getParent()));
    posix = target.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** Copies a tree to disk, with its permissions and times, and returns where it is. */
  Path fill(Tree source) throws IOException, InterruptedException {
    Path staged = staging.path();
    for (Map.Entry<Path, BasicFileAttributes> entry : source.entries().entrySet()) {
      Tree.checkNotInterrupted();
      Path from = source.top().resolve(entry.getKey());
      Path to = staged.resolve(entry.getKey());
      if (entry.getValue().isDirectory()) {
        Files.createDirectory(to, access("rwx------"));
      } else if (entry.getValue().isSymbolicLink()) {
        Files.createSymbolicLink(to, Files.readSymbolicLink(from));
      } else if (entry.getValue().isRegularFile()) {
        copyBytes(from, to);
      } else {
        throw new IOException(from + " is a pipe, a socket or a device");
      }
    }
    source.checkUnchanged();
    // Last, since a folder may become read-only.
    for (Map.Entry<Path, BasicFileAttributes> entry : source.entries().descendingMap().entrySet()) {
      if (!entry.getValue().isSymbolicLink()) {
        Path to = staged.resolve(entry.getKey());
        boolean unused =
            to.toFile()
                .setLastModified(Math.max(0, entry.getValue().lastModifiedTime().toMillis()));
        copyAccess(source.top().resolve(entry.getKey()), to);
      }
    }
    return staged;
  }

  private void copyBytes(Path from, Path to) throws IOException {
    Set<StandardOpenOption> options =
        Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    try (FileChannel in = FileChannel.open(from);
        FileChannel out = FileChannel.open(to, options, access("rw-------"))) {
      // In pieces, between which a channel notices an interrupt.
      long position = 0;
      long count;
      while ((count = in.transferTo(position, PIECE, out)) > 0) {
        position += count;
      }
      // A move is about to delete the only other copy.
      out.force(true);
    }
  }

  /** Until it is whole, the copy is for its owner alone. */
  private FileAttribute<?>[] access(String permissions) {
    return posix
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
        }
        : new FileAttribute<?>[0];
  }

  static void copyAccess(Path from, Path to) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    if (view != null) {
      PosixFileAttributes model = Files.readAttributes(from, PosixFileAttributes.class);
      try {
        view.setPermissions(model.permissions());
        view.setGroup(model.group());
      } catch (FileSystemException e) {
        // Only a member may give a file to a group, and some file systems keep no permissions.
      }
    }
  }

  @Override
  public void close() throws IOException {
    staging.close();
  }
}
