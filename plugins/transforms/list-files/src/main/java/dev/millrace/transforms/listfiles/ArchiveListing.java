package dev.millrace.transforms.listfiles;

import dev.millrace.api.file.FileFinder;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.ListingFilter;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.file.Storage.Entry;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives the files of a folder or a glob in archives. It is the archives that count as listed.
 *
 * @param storage that of the archives
 * @param contents the same, with what they hold
 */
record ArchiveListing(
    Location location,
    Storage storage,
    Storage contents,
    FileFinder finder,
    @Nullable ListingFilter filter)
    implements Task {
  @Override
  public void run(Context context) throws Exception {
    List<Entry> all = new ArrayList<>();
    try {
      for (String archive : archives()) {
        List<Entry> found = location.matchesIn(archive, contents);
        if (found.size() == 1 && found.get(0).isFolder()) {
          found =
              AddressListing.NOT_HIDDEN.below(found.get(0).address(), contents).stream()
                  .filter(file -> !file.isFolder())
                  .sorted(Comparator.comparing(Entry::address))
                  .toList();
        } else if (found.isEmpty() && !location.isGlob()) {
          throw new Failure("there is no folder or file " + location.name());
        }
        if (filter == null) {
          AddressListing.emit(found, context);
        } else {
          all.addAll(found);
        }
      }
      if (filter != null) {
        AddressListing.emit(filter.onlyNew(contents, all, context), context);
      }
    } catch (IOException e) {
      throw new Failure("cannot list " + location.name() + ": " + FileProblem.reason(e), e);
    }
  }

  private List<String> archives() throws IOException {
    Location place = location.archive();
    if (!place.isGlob() && storage.stat(place.address()).isEmpty()) {
      throw new Failure("there is no file " + place.name());
    }
    List<String> addresses = new ArrayList<>();
    for (Entry file : finder.matching(place)) {
      addresses.add(
          place.isAddress()
              ? file.address()
              : FileListing.tidy(Path.of(file.address()).toAbsolutePath()).toString());
    }
    return addresses;
  }
}
