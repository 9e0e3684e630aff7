package dev.millrace.actions.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.file.FileAccess;
import dev.millrace.api.file.Staging;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/**
 * A transfer between paths. It renames where it can, and keeps folders, links, times and access.
 */
record DiskTransfer(Path source, Path target, boolean moves, boolean overwrite, FileAccess access)
    implements Transfer {
  @Override
  public boolean check(Unread unread) throws IOException, InterruptedException {
    boolean isThere = check();
    if (overwrite && Files.isRegularFile(target)) {
      unread.checkMayReplace(target);
    }
    return isThere;
  }

  @Override
  public void checkDistinct() throws IOException {
    Path from = origin();
    Path to = RealPaths.entry(target);
    if (from.equals(to) || (Files.exists(from) && Files.exists(to) && Files.isSameFile(from, to))) {
      throw new IOException("they are one and the same");
    }
  }

  @Override
  public List<Object> realSources() throws IOException {
    return List.of(RealPaths.entry(source), origin());
  }

  @Override
  public List<Object> realTargets() throws IOException {
    return List.of(RealPaths.entry(target));
  }

  @Override
  public boolean stays(boolean named, Unread unread) {
    return moves && unread.stays(source, named);
  }

  @Override
  public boolean perform(boolean isThere, boolean named, Unread unread)
      throws IOException, InterruptedException {
    if (moves && Files.isDirectory(source, LinkOption.NOFOLLOW_LINKS)) {
      return new FolderMove(unread, access).run(this, isThere);
    } else if (stays(named, unread)) {
      return false;
    }
    if (RealPaths.exists(target)) {
      unread.replaced(target);
    }
    run(isThere);
    return true;
  }

  /** Fails unless it can be done without loss. Returns whether the target is already as asked. */
  boolean check() throws IOException, InterruptedException {
    Path from = origin();
    Path to = RealPaths.entry(target);
    checkDistinct();
    if (to.startsWith(from)) {
      throw new IOException("it would be inside itself");
    } else if (!RealPaths.exists(to)) {
      Staging.checkTarget(to);
      return false;
    }
    boolean folders = Files.isDirectory(from) || Files.isDirectory(to);
    if (overwrite && !folders) {
      Staging.checkTarget(to);
      return false;
    } else if (Tree.of(from).holdsTheSameAs(Tree.of(to))) {
      return true;
    }
    throw new IOException(
        folders
            ? "that exists, and a folder is never merged or replaced; delete it first, or end \"to\" in / to go inside it"
            : "that exists, with other contents; set overwrite: true to replace it");
  }

  /** Does it, given what {@link #check()} has returned. */
  void run(boolean isThere) throws IOException, InterruptedException {
    Tree.checkNotInterrupted();
    Path from = origin();
    Path to = RealPaths.entry(target);
    if (isThere) {
      if (moves) {
        // Compared again, since earlier transfers may have taken long.
        Tree tree = Tree.of(from);
        if (!tree.holdsTheSameAs(Tree.of(to))) {
          throw new FileAlreadyExistsException(target.toString());
        }
        remove(tree);
      }
      return;
    }
    RealPaths.makeFolder(requireNonNull(to.getParent()));
    if (!moves) {
      copy(Tree.of(from), to);
      return;
    }
    try {
      rename(from, to);
    } catch (AtomicMoveNotSupportedException otherFileSystem) {
      moveByCopying(from, to);
    }
  }

  /** Moves to another file system. The source goes only when its copy is whole and on disk. */
  void moveByCopying(Path from, Path to) throws IOException, InterruptedException {
    Tree tree = Tree.of(from);
    copy(tree, to);
    try (FileChannel folder = FileChannel.open(requireNonNull(to.getParent()))) {
      folder.force(true);
    } catch (IOException e) {
      // Not every system can flush a folder.
      Tree.checkNotInterrupted();
    }
    remove(tree);
  }

  /** A move takes a link itself, and a copy what it leads to. */
  Path origin() throws IOException {
    return moves ? RealPaths.entry(source) : source.toRealPath();
  }

  private void copy(Tree tree, Path to) throws IOException, InterruptedException {
    try (StagedCopy copy = new StagedCopy(to, access)) {
      // It must be no easier to read than the file that it replaces.
      rename(copy.fill(tree.published(), !moves && Files.isRegularFile(to) ? to : null), to);
    }
  }

  private void rename(Path from, Path to) throws IOException {
    if (!overwrite && RealPaths.exists(to)) {
      throw new FileAlreadyExistsException(target.toString());
    }
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  private void remove(Tree tree) throws InterruptedException {
    try {
      tree.checkUnchanged();
      tree.delete();
    } catch (IOException e) {
      throw Wording.failure("remove " + source + ", which has been copied to " + target, e);
    }
  }
}
