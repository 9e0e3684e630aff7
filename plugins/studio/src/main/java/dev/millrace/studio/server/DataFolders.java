package dev.millrace.studio.server;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Lists the studio's folders, one at a time, and the zip archives in them. */
record DataFolders(Workspace workspace) {
  static final int MOST_ENTRIES = 200;
  private static final String ZIP = ".zip";
  private static final String INSIDE = "!/";

  /** The kind is {@code folder}, {@code archive} or {@code file}. */
  record Entry(String name, String path, String kind, long bytes) {}

  /** Has the first entries, and says how many more there are. */
  record Contents(List<Entry> entries, int more) {}

  /** Lists the entries whose names hold some text, in any case. */
  Contents list(String name, String filter) throws IOException {
    Path path = workspace.findVisible(name).orElseThrow(() -> missing(name));
    String wanted = filter.toLowerCase(Locale.ROOT);
    Predicate<String> fits = each -> each.toLowerCase(Locale.ROOT).contains(wanted);
    List<Entry> all;
    try {
      all = isArchive(path) ? members(name, path, fits) : children(name, path, fits);
    } catch (AccessDeniedException e) {
      throw new Rejection(HTTP_FORBIDDEN, "You may not read " + name + ".");
    } catch (ZipException e) {
      throw new Rejection(HTTP_BAD_REQUEST, name + " cannot be opened: " + e.getMessage() + ".");
    }
    Comparator<Entry> order =
        Comparator.comparing((Entry entry) -> !entry.kind().equals("folder"))
            .thenComparing(Entry::name, String.CASE_INSENSITIVE_ORDER);
    return new Contents(
        all.stream().sorted(order).limit(MOST_ENTRIES).toList(),
        Math.max(0, all.size() - MOST_ENTRIES));
  }

  private List<Entry> children(String name, Path folder, Predicate<String> fits)
      throws IOException {
    if (!Files.isDirectory(folder)) {
      throw missing(name);
    }
    try (Stream<Path> children = Files.list(folder)) {
      return children
          .map(child -> String.valueOf(child.getFileName()))
          .filter(fits)
          .flatMap(child -> entry(child, name.isEmpty() ? child : name + "/" + child).stream())
          .toList();
    }
  }

  /** A pipe or a device is left out, as reading it might never end. */
  private Optional<Entry> entry(String name, String path) {
    Path file = workspace.findVisible(path).orElse(null);
    try {
      BasicFileAttributes facts =
          file == null ? null : Files.readAttributes(file, BasicFileAttributes.class);
      if (facts == null || facts.isOther()) {
        return Optional.empty();
      }
      String kind = facts.isDirectory() ? "folder" : isZip(name) ? "archive" : "file";
      return Optional.of(new Entry(name, path, kind, facts.size()));
    } catch (IOException goneMeanwhile) {
      return Optional.empty();
    }
  }

  private static List<Entry> members(String name, Path archive, Predicate<String> fits)
      throws IOException {
    try (ZipFile zip = open(archive)) {
      return zip.stream()
          .filter(each -> !each.isDirectory() && !isHidden(each) && fits.test(each.getName()))
          .map(
              each ->
                  new Entry(each.getName(), name + INSIDE + each.getName(), "file", each.getSize()))
          .toList();
    }
  }

  private static ZipFile open(Path archive) throws IOException {
    try {
      return new ZipFile(archive.toFile());
    } catch (ZipException namesAreNotUtf8) {
      return new ZipFile(archive.toFile(), Charset.forName("IBM437"));
    }
  }

  private static boolean isHidden(ZipEntry member) {
    return ("/" + member.getName()).contains("/.");
  }

  /** Returns the text by which an input finds this very file, if the studio may read it. */
  String location(String name) {
    int inside = name.indexOf(INSIDE);
    boolean found =
        workspace.findVisible(name).filter(Files::isRegularFile).isPresent()
            || (inside >= 0
                && workspace
                    .findVisible(name.substring(0, inside))
                    .filter(archive -> isArchive(archive) && !Files.exists(Path.of(archive + "!")))
                    .isPresent());
    if (!found) {
      throw missing(name);
    }
    // Alone, such a name would be standard input or an address.
    return name.equals("-") || name.matches("(?s)[^/]*:.*") ? "./" + name : name;
  }

  private static boolean isArchive(Path path) {
    return isZip(path.toString()) && Files.isRegularFile(path);
  }

  private static boolean isZip(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(ZIP);
  }

  private static Rejection missing(String name) {
    return new Rejection(HTTP_NOT_FOUND, "There is no " + name + " in the studio's folder.");
  }
}
