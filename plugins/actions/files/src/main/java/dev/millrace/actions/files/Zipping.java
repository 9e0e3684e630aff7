package dev.millrace.actions.files;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DataName;
import dev.millrace.api.Refusal;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.file.ArchiveFormat;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Packs all that some locations name into one archive.
 *
 * @param storages by the text of each location
 * @param opener gives a view into the archives of a storage
 */
record Zipping(
    FileJob job,
    Location to,
    Map<String, Storage> storages,
    ArchiveFormat format,
    Function<Storage, ArchiveFormat.Contents> opener)
    implements FileOperation {
  Zipping {
    // Refuses what is no path before the run.
    job.sources().forEach(Location::address);
    if (RealPaths.endsInSlash(to)) {
      throw new Refusal("to", "with zip, \"to\" is the archive's name, such as out/all.zip");
    }
  }

  @Override
  public List<Outcome> run(ActionContext context) throws InterruptedException {
    Storage storage = storageOf(to);
    Unread unread = new Unread(context, job.settings().includeUnread());
    TargetNames names = new TargetNames(job, to, storage);
    try (StagedFiles staged = new StagedFiles(storage);
        ArchiveFormat.Contents contents = opener.apply(storage)) {
      String address = names.claim(names.itself()).orElse(null);
      if (address == null) {
        context.log(to.name() + " is there already");
        return List.of(new Outcome("", names.itself(), true));
      }
      SortedMap<String, StorageFile> members = members(names.itself());
      SortedMap<String, StorageFile> all = new TreeMap<>(members);
      Content archive = out -> write(all, out);
      Storage.Entry old = storage.stat(address).orElse(null);
      boolean appends = job.placing().existing() == Placing.Existing.APPEND;
      if (old != null && old.isFolder()) {
        throw new IOException("that is a folder");
      } else if (old != null && appends) {
        for (Storage.Entry kept : contents.toExtract(old)) {
          String name = kept.address().substring(address.length() + "!/".length());
          if (all.putIfAbsent(name, new StorageFile(to, contents, kept)) != null
              && !kept.isFolder()) {
            throw new IOException("it holds " + Failure.quote(name) + " already");
          }
        }
      }
      boolean isThere =
          old != null
              && new StorageFile(to, storage, old)
                  .alreadyHolds(archive, job.placing().overwrite() || appends, unread);
      if (!isThere) {
        staged.write(address, archive);
        staged.publish();
        StorageFile.replaced(to, storage, address, unread);
      }
      List<Outcome> outcomes = new ArrayList<>();
      for (StorageFile member : members.values()) {
        if (!member.entry().isFolder()) {
          FileRecords.read(context, member.place(), "zipped");
          outcomes.add(new Outcome(member.entry().address(), address, false));
        }
      }
      String shown = Location.withoutSecrets(address);
      context.haveWritten(DataName.file(shown), Map.of());
      context.log(
          "zipped %s to %s%s"
              .formatted(
                  Wording.names(List.copyOf(members.keySet())),
                  shown,
                  isThere ? " (there already, with the same contents)" : ""));
      return outcomes;
    } catch (IOException e) {
      throw Wording.failure("zip to " + to.name(), e);
    }
  }

  private void write(SortedMap<String, StorageFile> members, OutputStream out)
      throws IOException, InterruptedException {
    try (ArchiveFormat.Writer archive = format.create(out)) {
      for (Map.Entry<String, StorageFile> member : members.entrySet()) {
        StorageFile file = member.getValue();
        if (file.entry().isFolder()) {
          archive.add(member.getKey() + "/");
          continue;
        }
        try {
          file.copyTo(archive.add(member.getKey()));
          file.checkUnchanged();
        } catch (IOException e) {
          throw Wording.failure("zip " + file.place() + " to " + to.name(), e);
        }
      }
    }
  }

  /** Returns the files and folders by their names in the archive, which leaves itself out. */
  private SortedMap<String, StorageFile> members(String archive)
      throws IOException, InterruptedException {
    SortedMap<String, StorageFile> members = new TreeMap<>();
    Object itself = to.isAddress() ? new Address(archive) : RealPaths.real(Path.of(archive));
    FileSelection pick = job.pick();
    for (Location source : job.sources()) {
      Map<String, StorageFile> found =
          pick != null
              ? StorageFile.picked(source, storageOf(source), pick)
              : source.isAddress() || source.isInArchive() ? inStorage(source) : onDisk(source);
      for (Map.Entry<String, StorageFile> each : Map.copyOf(found).entrySet()) {
        Object place = each.getValue().place();
        if (itself.equals(place instanceof Path path ? RealPaths.real(path) : place)) {
          found.remove(each.getKey());
        }
      }
      if (found.isEmpty()) {
        throw new Failure(
            (pick != null
                    ? "there is nothing to pick in "
                    : source.isGlob() ? "no file matches " : "there is no ")
                + source.name());
      }
      found.forEach((name, file) -> add(name, file, members));
    }
    for (String name : members.keySet()) {
      for (int end = name.indexOf('/'); end >= 0; end = name.indexOf('/', end + 1)) {
        StorageFile above = members.get(name.substring(0, end));
        if (above != null && !above.entry().isFolder()) {
          throw new Failure(above.place() + " would be in the way of " + name + " in the archive");
        }
      }
    }
    return members;
  }

  private static void add(String name, StorageFile file, Map<String, StorageFile> members) {
    StorageFile rival = members.put(name, file);
    if (rival != null && !rival.place().equals(file.place())) {
      throw new Failure(
          "%s and %s would both be %s in the archive; name a folder that holds them both"
              .formatted(rival.place(), file.place(), name));
    } else if (name.matches("(?s).*\\\\.*|\\p{Alpha}:.*|(.*/)?\\.{0,2}(/.*)?")) {
      throw new Failure(file.place() + " has a name that an archive cannot hold; rename it");
    }
  }

  private Map<String, StorageFile> inStorage(Location source) throws IOException {
    String searched = source.text().replaceFirst("(?s)[^/]*[*?\\[{].*", "");
    Map<String, StorageFile> found = new HashMap<>();
    for (StorageFile file : StorageFile.find(source, storageOf(source), true)) {
      String address = file.entry().address();
      boolean keepsFolders =
          !file.isNamed() && !source.isInArchive() && address.startsWith(searched);
      add(keepsFolders ? address.substring(searched.length()) : file.entry().name(), file, found);
    }
    return found;
  }

  private Map<String, StorageFile> onDisk(Location source)
      throws IOException, InterruptedException {
    Optional<Path> searched = RealPaths.searchedBy(source);
    Map<String, StorageFile> found = new HashMap<>();
    for (Path match : RealPaths.matches(source)) {
      Path top =
          searched.isPresent()
              ? searched.get().relativize(match.toAbsolutePath())
              : Objects.requireNonNullElse(RealPaths.entry(match).getFileName(), match);
      Tree tree = Tree.of(match.toRealPath()).published();
      for (Map.Entry<Path, BasicFileAttributes> each : tree.entries().entrySet()) {
        // What goes afterwards is a link that is named, and not the file that it leads to.
        String path = (job.then() == null ? tree.top() : match).resolve(each.getKey()).toString();
        if (!each.getValue().isRegularFile() && !each.getValue().isDirectory()) {
          throw new IOException(
              path + " is a link, a pipe or a device; name the files with a glob instead");
        }
        Storage.Entry entry =
            storageOf(source).stat(path).orElseThrow(() -> new IOException("there is no " + path));
        String name = top.resolve(each.getKey()).toString().replace(File.separatorChar, '/');
        add(name, new StorageFile(source, storageOf(source), entry), found);
      }
    }
    return found;
  }

  private Storage storageOf(Location location) {
    return requireNonNull(storages.get(location.text()));
  }
}
