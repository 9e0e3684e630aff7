package dev.millrace.actions.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.file.ArchiveFormat;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Staging;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The files and folders that some archives are about to put in one folder, and nowhere else. */
final class Extraction {
  /** One long name implies many folders. */
  private static final int MOST_FOLDERS = 200_000;

  private final Location to;
  private final Storage storage;

  /** By their paths below the folder, as the folders are. */
  private final SortedMap<String, StorageFile> files = new TreeMap<>();

  /** Each comes before those that it holds. */
  private final Set<String> folders = new TreeSet<>();

  private final Set<Object> archives = new HashSet<>();
  private final @Nullable FileSelection members;
  private final TargetNames names;
  private final boolean renames;
  private final List<FileOperation.Outcome> outcomes = new ArrayList<>();
  private String realTop = "";

  Extraction(FileJob job, Location to, Storage storage) {
    members = job.settings().members();
    names = new TargetNames(job, to, storage);
    renames = job.placing().rename() != null;
    this.to = to;
    this.storage = storage;
  }

  void add(StorageFile archive, ArchiveFormat.Contents contents) {
    try {
      archives.add(archive.place() instanceof Path path ? RealPaths.real(path) : archive.place());
      int top = archive.entry().address().length() + "!/".length();
      String source = archive.entry().address();
      outcomes.add(new FileOperation.Outcome(source, "", false));
      for (Storage.Entry entry : contents.toExtract(archive.entry())) {
        String path = entry.address().substring(top);
        StorageFile file = new StorageFile(archive.location(), contents, entry);
        if (entry.isFolder()) {
          if (!renames) {
            add(checked(path), file);
          }
        } else if (members == null || members.takes(entry.name())) {
          String name = checked(names.renamed(path, archive.entry().name()));
          String wanted = addressOf(name);
          Optional<String> target = names.claim(wanted);
          outcomes.add(new FileOperation.Outcome(source, target.orElse(wanted), target.isEmpty()));
          if (target.isPresent()) {
            // A free name is in the same folder.
            String own = target.get().substring(wanted.lastIndexOf('/') + 1);
            add(name.substring(0, name.lastIndexOf('/') + 1) + own, file);
          }
        }
      }
    } catch (IOException e) {
      throw Wording.failure("unzip " + archive.place(), e);
    }
  }

  private static String checked(String name) throws IOException {
    // Each system has its own idea of a root, and of what a name can hold.
    try {
      Path path = Path.of(name);
      if (path.getRoot() != null || Staging.hides(path)) {
        throw new InvalidPathException(name, "reserved");
      }
    } catch (InvalidPathException e) {
      throw new IOException("no file here can have the name " + Failure.quote(name), e);
    }
    return name;
  }

  private void add(String name, StorageFile file) throws IOException {
    int end = file.entry().isFolder() ? name.length() : name.lastIndexOf('/');
    while (end > 0 && folders.add(name.substring(0, end))) {
      end = name.lastIndexOf('/', end - 1);
    }
    if (folders.size() > MOST_FOLDERS) {
      throw new IOException("that would make more than the limit of 200,000 folders");
    }
    StorageFile rival = file.entry().isFolder() ? null : files.put(name, file);
    if (rival != null) {
      throw new Failure(
          "%s and %s would become one file; unzip them to different folders"
              .formatted(rival.place(), file.place()));
    }
  }

  /** Does it all, and says how much that was. */
  String run(boolean overwrite, Unread unread) throws IOException, InterruptedException {
    checkFolders();
    Map<String, StorageFile> missing = new LinkedHashMap<>();
    for (Map.Entry<String, StorageFile> file : files.entrySet()) {
      Tree.checkNotInterrupted();
      try {
        if (!isThere(file.getKey(), file.getValue(), overwrite, unread)) {
          missing.put(addressOf(file.getKey()), file.getValue());
        }
      } catch (IOException e) {
        throw Wording.failure("unzip to " + Location.withoutSecrets(addressOf(file.getKey())), e);
      }
    }
    if (!to.isAddress()) {
      checkDisk(missing.values().stream().mapToLong(file -> file.entry().size()).sum());
    }
    write(missing, unread);
    int same = files.size() - missing.size();
    return files.size()
        + (files.size() == 1 ? " file" : " files")
        + (same == 0 ? "" : "; " + same + " there already, with the same contents");
  }

  /** Returns one with no target for each archive, and one for each file. */
  List<FileOperation.Outcome> outcomes() {
    return outcomes;
  }

  List<String> targets() {
    return files.keySet().stream().map(name -> Location.withoutSecrets(addressOf(name))).toList();
  }

  private void write(Map<String, StorageFile> missing, Unread unread)
      throws IOException, InterruptedException {
    try (StagedFiles staged = new StagedFiles(storage)) {
      for (Map.Entry<String, StorageFile> file : missing.entrySet()) {
        Tree.checkNotInterrupted();
        staged.write(file.getKey(), file.getValue());
      }
      staged.publish();
    }
    for (String address : missing.keySet()) {
      StorageFile.replaced(to, storage, address, unread);
    }
    if (!to.isAddress()) {
      RealPaths.makeFolder(to.path());
      for (String folder : folders) {
        RealPaths.makeFolder(to.path().resolve(folder));
      }
    }
  }

  private void checkFolders() throws IOException, InterruptedException {
    checkFolder(to.address());
    realTop = storage.realAddress(to.address()).orElse("").replaceFirst("/?$", "/");
    for (String folder : folders) {
      Tree.checkNotInterrupted();
      checkNoLink(folder);
      checkFolder(addressOf(folder));
      if (files.containsKey(folder)) {
        throw new IOException(Failure.quote(folder) + " would be both a file and a folder");
      }
    }
  }

  private void checkFolder(String address) throws IOException {
    if (storage.stat(address).filter(found -> !found.isFolder()).isPresent()) {
      throw new IOException(Location.withoutSecrets(address) + " is in the way");
    }
  }

  /** A server shows its links only by saying where an address really leads. */
  private void checkNoLink(String name) throws IOException {
    boolean isLink =
        to.isAddress()
            ? storage
                .realAddress(addressOf(name))
                .filter(real -> !real.startsWith(realTop))
                .isPresent()
            : Files.isSymbolicLink(to.path().resolve(name));
    if (isLink) {
      throw new IOException(
          Location.withoutSecrets(addressOf(name))
              + " is a link, which could lead out of the folder");
    }
  }

  private boolean isThere(String name, StorageFile file, boolean overwrite, Unread unread)
      throws IOException, InterruptedException {
    checkNoLink(name);
    Storage.Entry old = storage.stat(addressOf(name)).orElse(null);
    if (old == null) {
      return false;
    }
    StorageFile target = new StorageFile(to, storage, old);
    if (old.isFolder() || old.size() < 0) {
      throw new IOException("something that is not a file is in the way");
    } else if (archives.contains(
        target.place() instanceof Path path ? RealPaths.real(path) : target.place())) {
      throw new IOException("that is the archive itself");
    }
    return target.alreadyHolds(file, overwrite, unread);
  }

  private void checkDisk(long bytes) throws IOException {
    Path existing = RealPaths.real(to.path());
    while (!Files.exists(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    long free = existing.toFile().getUsableSpace();
    if (free > 0 && bytes > free) {
      throw new IOException(
          "it needs %s MiB, and only %s are free".formatted(bytes >> 20, free >> 20));
    }
    Path upper = Path.of(existing.toString().toUpperCase(Locale.ROOT));
    if (!upper.toString().equals(existing.toString()) && Files.exists(upper)) {
      Set<String> seen = new HashSet<>();
      for (String name : files.keySet()) {
        if (!seen.add(name.toLowerCase(Locale.ROOT))) {
          throw new IOException(
              "this disk cannot tell " + Failure.quote(name) + " from a name in another case");
        }
      }
    }
  }

  private String addressOf(String name) {
    return names.inside(name);
  }
}
