package dev.millrace.api.file;

import dev.millrace.api.Planning;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Where a transform that finds files by itself says so, while the pipeline runs. Later actions then
 * take away no file that it has missed.
 */
public interface Listings {
  /**
   * What a search has found.
   *
   * @param place a folder, a glob or one file
   * @param names a regular expression for the names that count there, or empty for all
   */
  record Found(Location place, String names, List<Path> files) {}

  /** Notes files that the transform gives as rows. */
  void listed(Found found);

  /** Like {@link #listed}, for the files of a glob, or the one file, at an address. */
  void listedAt(Location place, Storage storage, List<Storage.Entry> files) throws IOException;

  /** Notes files that it is about to read. */
  void read(Found found);

  /** Like {@link #read}, at an address. */
  void readAt(Location place, Storage storage, List<Storage.Entry> files) throws IOException;

  /** Notes one file that a row has named, and returns it. */
  default Path read(Path file) {
    if (stat(file).filter(found -> !found.isFolder() && found.size() >= 0).isPresent()) {
      read(new Found(new Location(file.toString(), Path.of("")), "", List.of(file)));
    }
    return file;
  }

  /** Returns what a path leads to now, or nothing if that is missing or out of reach. */
  Optional<Storage.Entry> stat(Path path);

  /** Returns a file that it has found, as it is stored. */
  InputFile file(Path found) throws IOException;

  /** Like {@link Planning#reads}, for one file that it has found in any storage. */
  InputFile file(Storage storage, Storage.Entry found) throws IOException;

  /** Notes that a limit of its own has kept it from reading them all. */
  void stoppedEarly();

  /** Leaves out of a glob's or a folder's files those that the pipeline writes. */
  List<Path> withoutOutputs(List<Path> files);

  /** Like {@link #withoutOutputs}, for the files at an address. */
  List<Storage.Entry> withoutOutputsAt(List<Storage.Entry> files);
}
