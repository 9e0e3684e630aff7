package dev.millrace.actions.files;

import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A file in a storage, as it was when a location named it. */
record StorageFile(Location location, Storage storage, Storage.Entry entry) implements Content {
  private static final int PIECE = 1 << 16;

  /** Returns the files that a location names, which must not be a folder. */
  static List<StorageFile> find(Location location, Storage storage, boolean globs)
      throws IOException {
    List<StorageFile> found = new ArrayList<>();
    for (Storage.Entry entry :
        globs ? location.matches(storage) : storage.stat(location.address()).stream().toList()) {
      if (entry.isFolder()) {
        throw new IOException(
            "it is a folder, and with an address or in an archive this takes only files");
      }
      found.add(new StorageFile(location, storage, entry));
    }
    return found;
  }

  /** Returns the files that are picked from a location, which must be there, by their paths. */
  static SortedMap<String, StorageFile> picked(Location folder, Storage storage, FileSelection pick)
      throws IOException {
    SortedMap<String, StorageFile> found = new TreeMap<>();
    pick.in(folder, storage, true)
        .orElseThrow(() -> new Failure("there is no " + folder.name()))
        .forEach((path, entry) -> found.put(path, new StorageFile(folder, storage, entry)));
    found.values().removeIf(file -> file.entry().isFolder());
    return found;
  }

  /** Returns its {@link Path} or its {@link Address}. */
  Object place() {
    return location.isAddress() ? new Address(entry.address()) : Path.of(entry.address());
  }

  /** Returns whether the user gave this very file, and not a glob. */
  boolean isNamed() {
    return entry.address().equals(location.address());
  }

  void checkUnchanged() throws IOException {
    if (!entry.version().isEmpty()) {
      entry.checkVersion(storage.stat(entry.address()).map(Storage.Entry::version).orElse(""));
    }
  }

  void delete() throws IOException, InterruptedException {
    Tree.checkNotInterrupted();
    storage.delete(entry.address());
  }

  /** Returns whether it has some content already, and fails if it has other that must stay. */
  boolean alreadyHolds(Content content, boolean overwrite, Unread unread)
      throws IOException, InterruptedException {
    if (overwrite) {
      unread.checkMayReplace(this);
      return false;
    } else if (Arrays.equals(digest(), content.digest())) {
      return true;
    }
    throw new IOException("that exists, with other contents; set overwrite: true to replace it");
  }

  /** Notes that the action has written a file at or below a location. */
  static void replaced(Location to, Storage storage, String address, Unread unread)
      throws IOException {
    if (to.isAddress()) {
      unread.replaced(storage, address);
    } else {
      unread.replaced(Path.of(address));
    }
  }

  @Override
  public void copyTo(OutputStream out) throws IOException, InterruptedException {
    boolean isSized = !entry.version().isEmpty();
    long left = isSized ? entry.size() : Long.MAX_VALUE;
    if (left == 0) {
      return;
    }
    try (InputStream in = storage.read(entry, 0, entry.size())) {
      byte[] piece = new byte[PIECE];
      for (int count; left > 0 && (count = in.read(piece, 0, (int) Math.min(PIECE, left))) >= 0; ) {
        Tree.checkNotInterrupted();
        out.write(piece, 0, count);
        left -= count;
      }
    }
    if (isSized && left > 0) {
      throw new IOException("it ends before its stated size");
    }
  }
}
