package dev.millrace.hop.input;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Planning;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.Listings;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Staging;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.project.FileScheme;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds files as Hop does, and tells the engine which a transform has read or listed. */
public final class FileSearch {
  /** What the transform does with the files. */
  public enum Use {
    LIST,
    READ,
    /** It reads them, but for those in a folder that its own pipeline writes. */
    READ_OTHERS
  }

  /**
   * What some entries name.
   *
   * @param missing the required entries that name nothing, each with what to say about it
   */
  public record Matches(List<FoundFile> files, Map<FileEntry, String> missing) {
    /** Fails if a required entry names nothing. */
    public void require() {
      if (!missing.isEmpty()) {
        throw new Failure(missing.values().iterator().next());
      }
    }
  }

  private final Planning planning;
  private final Use use;
  private final Listings listings;

  /** Rows tend to name the files of one archive, whose directory this storage remembers. */
  private volatile Map.@Nullable Entry<String, Storage> lastArchive;

  /** Declares a search, with the entries that are known before the run. */
  public FileSearch(Planning planning, Use use, List<FileEntry> known) {
    this.planning = planning;
    this.use = use;
    listings = planning.lists(known.stream().map(this::declared).toList());
  }

  private Location declared(FileEntry entry) {
    Location start = start(entry);
    boolean deep = entry.subfolders() && !start.isAddress() && !start.isInArchive();
    return deep && look(start, "").isFolder() ? new Location("**", start.path()) : start.archive();
  }

  /** A parameter may have brought a name in Hop's form. */
  private static Location start(FileEntry entry) {
    Location path = new Location(FileScheme.toNative(entry.path().text()), entry.path().base());
    return new Location(FileScheme.address(path.address()), Path.of(""));
  }

  /** Returns the one file that a row names, which may be missing. */
  public FoundFile named(String name) {
    FoundFile file = look(placeOf(name), name);
    if (file.entry() == null && name.contains("file:/")) {
      // The uri that a listing gives has escapes, which one of Hop's own folders lacks.
      file = look(placeOf(FileScheme.unescaped(name)), name);
    }
    if (file.entry() != null && !file.isFolder() && file.entry().size() >= 0) {
      note(file.location(), "", List.of(file));
    }
    return file;
  }

  /** Returns the place that the text of a row names. */
  public static Location placeOf(String name) {
    return new Location(FileScheme.address(name.replace('\\', '/')), Path.of(""));
  }

  /** Returns a file that planning has found at a native location. */
  public FoundFile planned(Location location, InputFile file) {
    FoundFile.Content content = () -> file;
    if (location.isAddress() || location.isStandardStream() || location.isInArchive()) {
      Storage.Entry entry = new Storage.Entry(file.name(), false, file.size().orElse(-1), null, "");
      return new FoundFile(file.name(), location.text(), entry, content);
    }
    Path path = (location.isGlob() ? Path.of(file.name()) : location.path()).toAbsolutePath();
    return new FoundFile(
        path.normalize().toString(), location.text(), listings.stat(path).orElse(null), content);
  }

  /** Returns what some entries name now. As in Hop, each folder sorts all that is listed so far. */
  public Matches find(List<FileEntry> entries, FileEntry.Kind kind) {
    List<FoundFile> all = new ArrayList<>();
    Map<FileEntry, String> missing = new LinkedHashMap<>();
    for (FileEntry entry : entries) {
      if (entry.path().text().isEmpty()) {
        continue;
      }
      FoundFile start = look(start(entry), entry.path().text());
      List<FoundFile> files = new ArrayList<>();
      Location place = start.location();
      if (start.isFolder()) {
        addBelow(start.address(), storageOf(place), entry, kind, files);
        if (use == Use.READ_OTHERS && !place.isInArchive()) {
          leaveOutOutputs(place, files);
        }
        if (!place.isInArchive() && (entry.subfolders() || place.isAddress())) {
          String glob = entry.subfolders() ? "**" : "*";
          place = new Location(withSlash(place.text()) + glob, place.base());
        }
      } else if (kind != FileEntry.Kind.SUBFOLDERS
          && (use == Use.READ_OTHERS ? start.entry() != null : start.isReadable())) {
        files.add(start);
      }
      note(place, entry.names(), files);
      all.addAll(files);
      if (start.isFolder()) {
        all.sort(Comparator.comparing(FoundFile::address));
      }
      if (entry.required()
          && (kind == FileEntry.Kind.SUBFOLDERS ? !start.isFolder() : files.isEmpty())) {
        missing.put(
            entry,
            start.isFolder()
                ? "a file is required, but none in " + start.name() + " matches"
                : "the required file " + start.name() + " is missing or cannot be read");
      }
    }
    return new Matches(all, missing);
  }

  private void addBelow(
      String folder, Storage storage, FileEntry entry, FileEntry.Kind kind, List<FoundFile> files) {
    try {
      for (Storage.Entry each : storage.list(withSlash(folder))) {
        if (Staging.hides(Path.of(each.name()))) {
          continue;
        }
        if ((kind == FileEntry.Kind.ALL || each.isFolder() != (kind == FileEntry.Kind.FILES))
            && entry.takes(each.name())) {
          files.add(
              new FoundFile(
                  each.address(), each.address(), each, () -> listings.file(storage, each)));
        }
        if (each.isFolder() && entry.subfolders()) {
          addBelow(each.address(), storage, entry, kind, files);
        }
      }
    } catch (IOException e) {
      throw failure("cannot list ", folder, e);
    }
  }

  /** Returns how many files and folders are directly in a folder. */
  public long countIn(FoundFile folder) {
    try {
      return storageOf(folder.location()).list(withSlash(folder.address())).size();
    } catch (IOException e) {
      throw failure("cannot list ", folder.address(), e);
    }
  }

  private void leaveOutOutputs(Location folder, List<FoundFile> files) {
    Set<String> kept = new HashSet<>();
    if (folder.isAddress()) {
      listings.withoutOutputsAt(entriesOf(files)).forEach(file -> kept.add(file.address()));
    } else {
      listings.withoutOutputs(pathsOf(files)).forEach(file -> kept.add(file.toString()));
    }
    files.removeIf(file -> !kept.contains(file.address()));
  }

  private FoundFile look(Location place, String given) {
    Storage storage = storageOf(place);
    Storage.Entry entry = stat(place, storage);
    return new FoundFile(
        place.text(), given, entry, () -> listings.file(storage, requireNonNull(entry)));
  }

  /** As in Hop, a path that is out of reach is missing. A server's refusal is an error. */
  private static Storage.@Nullable Entry stat(Location place, Storage storage) {
    try {
      return storage.stat(place.text()).orElse(null);
    } catch (IOException e) {
      if (place.isAddress() || place.isInArchive()) {
        throw failure("cannot read ", place.text(), e);
      }
      return null;
    }
  }

  private Storage storageOf(Location place) {
    Map.Entry<String, Storage> last = lastArchive;
    if (!place.isInArchive()) {
      return planning.storage(place);
    } else if (last == null || !last.getKey().equals(place.archive().text())) {
      last = Map.entry(place.archive().text(), planning.storage(place));
      lastArchive = last;
    }
    return last.getValue();
  }

  /** Of the files in an archive, it is the archive that counts. */
  private void note(Location place, String names, List<FoundFile> files) {
    try {
      if (place.isInArchive()) {
        note(place.archive(), "", files.isEmpty() ? files : List.of(look(place.archive(), "")));
      } else if (place.isAddress() && use == Use.LIST) {
        listings.listedAt(place, storageOf(place), entriesOf(files));
      } else if (place.isAddress()) {
        listings.readAt(place, storageOf(place), entriesOf(files));
      } else if (use == Use.LIST) {
        listings.listed(new Listings.Found(place, names, pathsOf(files)));
      } else {
        listings.read(new Listings.Found(place, names, pathsOf(files)));
      }
    } catch (IOException e) {
      throw failure("cannot read ", place.text(), e);
    }
  }

  /** Notes that a limit has kept the transform from reading all its files. */
  public void stoppedEarly() {
    listings.stoppedEarly();
  }

  private static List<Storage.Entry> entriesOf(List<FoundFile> files) {
    return files.stream()
        .filter(file -> !file.isFolder())
        .map(file -> requireNonNull(file.entry()))
        .toList();
  }

  private static List<Path> pathsOf(List<FoundFile> files) {
    return files.stream().map(file -> Path.of(file.address())).toList();
  }

  private static String withSlash(String folder) {
    return folder.endsWith("/") ? folder : folder + "/";
  }

  private static Failure failure(String attempt, String address, IOException cause) {
    return new Failure(
        attempt + Location.withoutSecrets(address) + ": " + FileProblem.reason(cause), cause);
  }
}
