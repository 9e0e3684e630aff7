package dev.millrace.api.file;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A setting that picks files from a folder by their names, where a glob cannot say which. */
public record FileSelection(
    @Doc("A regular expression of Java's that a file's whole name must match.")
        @Nullable Argument names,
    @Doc("One for the names to leave out.") @Nullable Argument except,
    @Default("false") @Doc("Whether it looks in the folders below too.") boolean subfolders) {
  /** Refuses what is no regular expression, and names that are written empty. */
  public FileSelection {
    // What an empty parameter means is for each action to say.
    if (names != null
        && names.known()
        && names.text().isEmpty()
        && names.origin().filled().isEmpty()) {
      throw new Refusal("names", "\"names\" is empty; for every file, leave it out or write .*");
    }
    check(names);
    check(except);
  }

  private static void check(@Nullable Argument regex) {
    try {
      if (regex != null && regex.known()) {
        Pattern unused = Pattern.compile(regex.text());
      }
    } catch (PatternSyntaxException e) {
      throw new Refusal(
          e.getPattern(),
          Failure.quote(e.getPattern())
              + " is no regular expression ("
              + e.getDescription()
              + "); for names that end in .csv, write .*\\.csv");
    }
  }

  /** Returns whether it takes a file with some name. An empty expression counts as none. */
  public boolean takes(String name) {
    return (names == null || names.text().isEmpty() || name.matches(names.text()))
        && (except == null || !name.matches(except.text()));
  }

  /** Returns whether an empty parameter is part of an expression, which may then take more. */
  public boolean hasEmptyParameter() {
    return Stream.of(names, except)
        .filter(Objects::nonNull)
        .flatMap(regex -> regex.origin().filled().stream())
        .anyMatch(span -> span.start() == span.end());
  }

  /**
   * Returns the files that it takes from a folder, by their paths below that, or nothing if the
   * location is not there. A file stands for itself, whatever its name. If it takes every name in
   * every subfolder, it also gives the folders that are empty.
   *
   * @param throughLinks whether it looks into a link to a folder, below the one that is named
   */
  public Optional<SortedMap<String, Storage.Entry>> in(
      Location folder, Storage storage, boolean throughLinks) throws IOException {
    Storage.Entry top = storage.stat(folder.address()).orElse(null);
    if (top == null) {
      return Optional.empty();
    }
    SortedMap<String, Storage.Entry> found = new TreeMap<>();
    if (top.isFolder()) {
      collect(folder.address().replaceFirst("/*$", "/"), "", storage, throughLinks, found);
    } else {
      found.put(top.name(), top);
    }
    return Optional.of(found);
  }

  private void collect(
      String top, String below, Storage storage, boolean links, Map<String, Storage.Entry> found)
      throws IOException {
    List<Storage.Entry> entries = storage.list(top + below);
    if (entries.isEmpty() && !below.isEmpty() && names == null && except == null) {
      String path = below.substring(0, below.length() - 1);
      found.put(path, Storage.Entry.folder(top + path));
    }
    for (Storage.Entry entry : entries) {
      String path = entry.address().substring(top.length());
      if (!entry.isFolder()) {
        if (takes(path.substring(below.length()))) {
          found.put(path, entry);
        }
      } else if (subfolders && (links || !isLink(entry.address(), storage))) {
        collect(top, path + "/", storage, links, found);
      }
    }
  }

  /** Returns whether a path or an address, with no slash at its end, names a link. */
  public static boolean isLink(String address, Storage storage) throws IOException {
    if (!new Location(address, Path.of("")).isAddress()) {
      return Files.isSymbolicLink(Path.of(address));
    }
    // A server shows its links only by saying where an address really leads.
    int slash = address.lastIndexOf('/');
    return !storage
        .realAddress(address.substring(0, slash + 1))
        .map(parent -> parent.replaceFirst("/$", "") + address.substring(slash))
        .equals(storage.realAddress(address));
  }
}
