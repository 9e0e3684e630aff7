package dev.millrace.actions.files;

import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A transfer of one file's bytes, where an address or an archive is involved. */
record StorageTransfer(
    StorageFile file, Location to, Storage storage, boolean moves, boolean overwrite)
    implements Transfer {
  @Override
  public Object source() {
    return file.place();
  }

  @Override
  public Object target() {
    return to.isAddress() ? new Address(address()) : Path.of(address());
  }

  private String address() {
    return to.address();
  }

  @Override
  public boolean check(Unread unread) throws IOException, InterruptedException {
    Storage.Entry old = storage.stat(address()).orElse(null);
    if (old == null) {
      return false;
    }
    checkDistinct(old);
    if (old.isFolder()) {
      throw new IOException("that is a folder; end \"to\" in / to go inside it");
    }
    return new StorageFile(to, storage, old).alreadyHolds(file, overwrite, unread);
  }

  @Override
  public void checkDistinct() throws IOException {
    Optional<Storage.Entry> old = storage.stat(address());
    if (old.isPresent()) {
      checkDistinct(old.get());
    }
  }

  private void checkDistinct(Storage.Entry old) throws IOException {
    if (target().toString().equals(source().toString()) || (moves && maybeSame(old))) {
      throw new IOException("they are one and the same");
    }
  }

  @Override
  public List<Object> realSources() throws IOException {
    return real(source(), file.storage());
  }

  @Override
  public List<Object> realTargets() throws IOException {
    return to.isAddress() && storage.stat(address()).isEmpty()
        ? List.of()
        : real(target(), storage);
  }

  private static List<Object> real(Object place, Storage storage) throws IOException {
    if (place instanceof Address address) {
      return List.of(
          address, new Address(storage.realAddress(address.text()).orElse(address.text())));
    }
    return List.of(RealPaths.entry((Path) place), RealPaths.real((Path) place));
  }

  /** Two addresses may spell one file, and a move would then delete its only copy. */
  private boolean maybeSame(Storage.Entry old) throws IOException {
    return file.location().scheme().equals(to.scheme())
        && file.entry().version().equals(old.version())
        && Objects.equals(file.entry().modified(), old.modified())
        && !areApart(
            file.storage().realAddress(file.entry().address()), storage.realAddress(address()));
  }

  /** Two names may mean one server, and a server may ignore case. */
  private static boolean areApart(Optional<String> one, Optional<String> other) {
    if (one.isEmpty() || other.isEmpty()) {
      return false;
    }
    String server = one.get().replaceFirst("(?s)(://[^/]*/).*", "$1");
    return other.get().startsWith(server) && !other.get().equalsIgnoreCase(one.get());
  }

  @Override
  public boolean stays(boolean named, Unread unread) throws IOException {
    return moves && unread.stays(file, named);
  }

  @Override
  public boolean perform(boolean isThere, boolean named, Unread unread)
      throws IOException, InterruptedException {
    if (stays(named, unread)) {
      return false;
    }
    if (!isThere) {
      boolean renamed = moves && rename();
      if (!renamed) {
        copy();
      }
      StorageFile.replaced(to, storage, address(), unread);
      if (renamed) {
        return true;
      }
    }
    if (moves) {
      file.checkUnchanged();
      file.delete();
    }
    return true;
  }

  private boolean rename() throws IOException {
    return file.location().scheme().equals(to.scheme()) && storage.move(file.entry(), address());
  }

  private void copy() throws IOException, InterruptedException {
    try (StagedFiles copy = new StagedFiles(storage)) {
      copy.write(address(), file);
      file.checkUnchanged();
      copy.publish();
    }
  }
}
