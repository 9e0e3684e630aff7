package dev.millrace.api.file;

import dev.millrace.api.Planning;
import dev.millrace.api.file.Storage.Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds files for a transform while its pipeline runs, on disk, at an address or in an archive. It
 * tells the {@link Listings} of all that it finds, so the transform need not.
 */
public final class FileFinder {
  private final Planning planning;
  private final Listings listings;
  private final boolean reads;

  /** Rows tend to name the files of one archive, whose directory this storage remembers. */
  private volatile Map.@Nullable Entry<String, Storage> lastArchive;

  /**
   * Takes what {@link Planning#lists} has returned.
   *
   * @param reads whether the transform reads the files, and does not only name them
   */
  public FileFinder(Planning planning, Listings listings, boolean reads) {
    this.planning = planning;
    this.listings = listings;
    this.reads = reads;
  }

  /** Returns the storage that holds a place. */
  public Storage storage(Location place) {
    Map.Entry<String, Storage> last = lastArchive;
    if (!place.isInArchive()) {
      return planning.storage(place);
    } else if (last == null || !last.getKey().equals(place.archive().address())) {
      last = Map.entry(place.archive().address(), planning.storage(place));
      lastArchive = last;
    }
    return last.getValue();
  }

  /**
   * Returns the files and folders that are picked from a folder, in the order of their addresses.
   *
   * @param wanted a further test, such as for being a file
   * @param outputsToo whether the files that the pipeline itself writes count
   */
  public List<Entry> inFolder(
      Location folder, FileSelection pick, Predicate<Entry> wanted, boolean outputsToo)
      throws IOException {
    List<Entry> all = pick.below(folder.address(), storage(folder));
    all.removeIf(wanted.negate());
    all.sort(Comparator.comparing(Entry::address));
    List<Entry> found = outputsToo ? all : withoutOutputs(folder, all);
    String glob = FileSelection.withSlash(folder.text()) + (pick.subfolders() ? "**" : "*");
    boolean needsGlob = pick.subfolders() || folder.isAddress();
    note(needsGlob ? new Location(glob, folder.base()) : folder, pick.expression(), found);
    return found;
  }

  /** Returns the one file at a place, or those of a glob that the pipeline does not write. */
  public List<Entry> matching(Location place) throws IOException {
    List<Entry> all = place.matches(storage(place));
    List<Entry> found = place.isGlob() ? withoutOutputs(place, all) : all;
    note(place, "", found);
    return found;
  }

  /** Notes what the transform has found at a place by itself, which may be nothing. */
  public void note(Location place, List<Entry> found) throws IOException {
    note(place, "", found);
  }

  private void note(Location place, String names, List<Entry> found) throws IOException {
    if (place.isInArchive()) {
      // Of the files in an archive, it is the archive that counts.
      Location archive = place.archive();
      note(
          archive,
          found.isEmpty() ? found : storage(archive).stat(archive.address()).stream().toList());
    } else if (place.isAddress()) {
      List<Entry> files = found.stream().filter(entry -> !entry.isFolder()).toList();
      if (reads) {
        listings.readAt(place, storage(place), files);
      } else {
        listings.listedAt(place, storage(place), files);
      }
    } else if (reads) {
      listings.read(new Listings.Found(place, names, pathsOf(found)));
    } else {
      listings.listed(new Listings.Found(place, names, pathsOf(found)));
    }
  }

  private List<Entry> withoutOutputs(Location place, List<Entry> all) {
    if (place.isInArchive()) {
      return all;
    } else if (place.isAddress()) {
      return listings.withoutOutputsAt(all);
    }
    Set<Path> kept = new HashSet<>(listings.withoutOutputs(pathsOf(all)));
    return all.stream().filter(file -> kept.contains(Path.of(file.address()))).toList();
  }

  private static List<Path> pathsOf(List<Entry> files) {
    return files.stream().map(file -> Path.of(file.address())).toList();
  }
}
