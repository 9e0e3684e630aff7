package dev.millrace.api.file;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.api.run.RegexInput;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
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

  /** Returns one from plain expressions, of which an empty one counts as none. */
  public static FileSelection of(String names, String except, boolean subfolders) {
    return new FileSelection(unlessEmpty(names), unlessEmpty(except), subfolders);
  }

  private static @Nullable Argument unlessEmpty(String regex) {
    return regex.isEmpty() ? null : new Argument(regex, Path.of(""));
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
    return (names == null || names.text().isEmpty() || matches(names, name))
        && (except == null || !matches(except, name));
  }

  private static boolean matches(Argument regex, String name) {
    try {
      return Pattern.matches(regex.text(), new RegexInput(name));
    } catch (Failure e) {
      throw new Failure(Failure.quote(regex.text()) + " is " + e.getMessage(), e);
    }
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
    if (!top.isFolder()) {
      found.put(top.name(), top);
      return Optional.of(found);
    }
    String start = withSlash(folder.address());
    walk(
        start,
        storage,
        throughLinks,
        (entry, isEmptyFolder) -> {
          String path = entry.address().substring(start.length());
          if (entry.isFolder() ? isEmptyFolder && names == null && except == null : takes(entry)) {
            found.put(path, entry);
          }
        });
    return Optional.of(found);
  }

  /** Returns the files and the folders whose names it takes, in no order. It follows links. */
  public List<Storage.Entry> below(String folder, Storage storage) throws IOException {
    List<Storage.Entry> found = new ArrayList<>();
    walk(
        withSlash(folder),
        storage,
        true,
        (entry, isEmptyFolder) -> {
          if (takes(entry)) {
            found.add(entry);
          }
        });
    return found;
  }

  private boolean takes(Storage.Entry entry) {
    return takes(entry.address().substring(entry.address().lastIndexOf('/') + 1));
  }

  /**
   * Shows a visitor each entry, and whether that is a folder which it has found empty.
   *
   * @return whether the folder itself is empty
   */
  private boolean walk(
      String folder, Storage storage, boolean links, BiConsumer<Storage.Entry, Boolean> visitor)
      throws IOException {
    List<Storage.Entry> entries = storage.list(folder);
    for (Storage.Entry entry : entries) {
      if (!Staging.hides(Path.of(entry.name()))) {
        boolean enters =
            entry.isFolder() && subfolders && (links || !isLink(entry.address(), storage));
        visitor.accept(entry, enters && walk(entry.address() + "/", storage, links, visitor));
      }
    }
    return entries.isEmpty();
  }

  static String withSlash(String folder) {
    return folder.replaceFirst("/*$", "/");
  }

  /** Returns one regular expression for the names that it takes. */
  String expression() {
    return (except == null ? "" : "(?!(?:" + except.text() + ")$)")
        + (names == null || names.text().isEmpty() ? ".*" : "(?:" + names.text() + ")");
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
