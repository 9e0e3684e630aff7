package dev.millrace.hop.input;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Planning;
import dev.millrace.api.file.FileFinder;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.FileSelection;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.Listings;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.project.FileScheme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives a {@link FileFinder} Hop's spelling of names, its order, and its rule for what is required.
 */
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

  private final Use use;
  private final Listings listings;
  private final FileFinder finder;

  /** Declares a search, with the entries that are known before the run. */
  public FileSearch(Planning planning, Use use, List<FileEntry> known) {
    this.use = use;
    listings = planning.lists(known.stream().map(FileSearch::declared).toList());
    finder = new FileFinder(planning, listings, use != Use.LIST);
  }

  private static Location declared(FileEntry entry) {
    Location start = start(entry);
    boolean deep = entry.subfolders() && !start.isAddress() && Files.isDirectory(start.path());
    return deep ? new Location("**", start.path()) : start.archive();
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
      note(file, List.of(file));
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
      List<FoundFile> files = start.isFolder() ? inFolder(start, entry, kind) : itself(start, kind);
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

  private List<FoundFile> inFolder(FoundFile folder, FileEntry entry, FileEntry.Kind kind) {
    Location place = folder.location();
    Storage storage = finder.storage(place);
    try {
      return finder.inFolder(place, entry.selection(), kind::takes, use != Use.READ_OTHERS).stream()
          .map(
              each ->
                  new FoundFile(
                      each.address(), each.address(), each, () -> listings.file(storage, each)))
          .toList();
    } catch (IOException e) {
      throw failure("cannot list ", folder.address(), e);
    }
  }

  private List<FoundFile> itself(FoundFile file, FileEntry.Kind kind) {
    boolean counts = use == Use.READ_OTHERS ? file.entry() != null : file.isReadable();
    List<FoundFile> files = counts && kind != FileEntry.Kind.SUBFOLDERS ? List.of(file) : List.of();
    note(file, files);
    return files;
  }

  /** Returns how many files and folders are directly in a folder. */
  public long countIn(FoundFile folder) {
    try {
      Storage storage = finder.storage(folder.location());
      return FileSelection.of("", "", false).below(folder.address(), storage).size();
    } catch (IOException e) {
      throw failure("cannot list ", folder.address(), e);
    }
  }

  /** As in Hop, a path that is out of reach is missing. A server's refusal is an error. */
  private FoundFile look(Location place, String given) {
    Storage storage = finder.storage(place);
    try {
      Storage.Entry entry =
          place.isAddress() || place.isInArchive()
              ? storage.stat(place.text()).orElse(null)
              : listings.stat(place.path()).orElse(null);
      return new FoundFile(
          place.text(), given, entry, () -> listings.file(storage, requireNonNull(entry)));
    } catch (IOException e) {
      throw failure("cannot read ", place.text(), e);
    }
  }

  private void note(FoundFile place, List<FoundFile> found) {
    try {
      finder.note(
          place.location(), found.stream().map(file -> requireNonNull(file.entry())).toList());
    } catch (IOException e) {
      throw failure("cannot read ", place.address(), e);
    }
  }

  /** Notes that a limit has kept the transform from reading all its files. */
  public void stoppedEarly() {
    listings.stoppedEarly();
  }

  private static Failure failure(String attempt, String address, IOException cause) {
    return new Failure(
        attempt + Location.withoutSecrets(address) + ": " + FileProblem.reason(cause), cause);
  }
}
