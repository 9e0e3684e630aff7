package dev.millrace.api.file;

import dev.millrace.api.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;

/**
 * A setting that names a file, a glob, an address, or {@code -} for standard input or output. An
 * address may hold a password, so a message gives {@link #name} in place of the text.
 *
 * @param text what the user wrote, with parameters filled in
 * @param base the folder that a relative path starts from
 * @param wildcards what those in the text stand for
 * @param lacksName whether an empty parameter ends it or stands for a whole name, so that it may
 *     name a folder above the one that was meant
 */
public record Location(String text, Path base, Wildcards wildcards, boolean lacksName) {
  /** What characters such as {@code *} and {@code [} mean. */
  public enum Wildcards {
    /** What the user meant by them. */
    WRITTEN,
    /** Themselves, since they all came from the data. */
    LITERAL,
    /** Perhaps more than the user meant, since a parameter beside a {@code *} is empty. */
    WIDENED
  }

  /** Makes one with no empty parameter. */
  public Location(String text, Path base, Wildcards wildcards) {
    this(text, base, wildcards, false);
  }

  /** Makes one that the user has written. */
  public Location(String text, Path base) {
    this(text, base, Wildcards.WRITTEN);
  }

  /** Returns whether this is {@code -}. */
  public boolean isStandardStream() {
    return text.equals("-");
  }

  /** Returns whether this starts with a scheme, such as {@code https://}. */
  public boolean isAddress() {
    return text.matches("(?s)\\p{Alpha}[\\p{Alnum}+.-]+://.*");
  }

  /** Returns an address's scheme in lower case, or empty text for a path. */
  public String scheme() {
    return isAddress() ? text.substring(0, text.indexOf(':')).toLowerCase(Locale.ROOT) : "";
  }

  /**
   * Returns whether this names something in an archive, as {@code in.zip!/a.csv} does. A folder
   * that has such a name is no archive.
   */
  public boolean isInArchive() {
    return endOfArchive() >= 0;
  }

  /** Returns the archive, or the glob of archives, that this is in, or else this itself. */
  public Location archive() {
    int end = endOfArchive();
    return end < 0 ? this : new Location(text.substring(0, end), base, wildcards);
  }

  /** Returns the name or the glob in the archive, or else empty text. */
  public String member() {
    int end = endOfArchive();
    return end < 0 ? "" : text.substring(end + "!/".length());
  }

  private int endOfArchive() {
    for (int end = text.indexOf("!/"); end >= 0; end = text.indexOf("!/", end + 1)) {
      Location before = new Location(text.substring(0, end), base);
      if (ArchiveFormat.isArchiveName(withoutSecrets(before.text))
          && (isAddress() || !Files.isDirectory(new Location(before.text + "!", base).path()))) {
        return end;
      }
    }
    return -1;
  }

  static boolean endsIn(String name, String ending) {
    return name.regionMatches(true, name.length() - ending.length(), ending, 0, ending.length());
  }

  /** Returns what its {@link Storage} knows it by: the address, or the path. */
  public String address() {
    if (isAddress()) {
      return text;
    }
    return isInArchive() ? archive().path() + "!/" + member() : path().toString();
  }

  /** Returns the name to use in messages. */
  public String name() {
    return withoutSecrets(address());
  }

  /** Returns an address without its login, and a web address without its query too. */
  public static String withoutSecrets(String address) {
    if (!address.contains("://")) {
      return address;
    } else if (!address.matches("(?is)https?://.*")) {
      // A password may hold a /, and a file's name an @.
      return address.replaceFirst("://([^/]*|[^/@:]*:(?!\\d*/)[^@]*)@", "://");
    }
    int host = address.indexOf("://") + "://".length();
    int at = address.lastIndexOf('@');
    if (at < host) {
      // The name in an archive follows the archive's query.
      return address
          .replaceFirst("(?i)^([^?#]*\\.zip)\\?[^!]*!/", "$1!/")
          .replaceFirst("(?s)[?#].*", "");
    }
    // After a / or a ?, nothing tells an @ that ends a password from one within the query.
    String rest =
        address.substring(host, at).matches("[^/?#]*") ? address.substring(at + 1) : "...";
    return withoutSecrets(address.substring(0, host) + rest);
  }

  /**
   * Returns the path that this names.
   *
   * @throws Refusal if it is none
   */
  public Path path() {
    if (isAddress()) {
      throw new Refusal(text, "this takes a path on this machine, not " + scheme() + "://...");
    }
    try {
      return base.resolve(text);
    } catch (InvalidPathException e) {
      throw new Refusal(text, "not a path: " + e.getMessage());
    }
  }

  /** Returns whether this is a pattern. A path that exists is none; an address is not looked at. */
  public boolean isGlob() {
    return wildcards != Wildcards.LITERAL
        && (isAddress()
            ? Glob.hasWildcard(name())
            : Glob.hasWildcard(text) && !Files.exists(path()));
  }

  /** Returns whether a relative path, which need not exist, fits this as a glob. */
  public boolean fits(Path relative) {
    try {
      return Glob.test(text, relative.getFileSystem()).test(relative);
    } catch (PatternSyntaxException e) {
      return false;
    }
  }

  /**
   * Returns the path if it exists now, or else the files that match it as a glob, in name order. As
   * in a shell, only a dot matches a hidden file's dot; {@code **} crosses folders.
   */
  public List<Path> matches() throws IOException {
    return Files.exists(path()) ? List.of(path()) : isGlob() ? Glob.matches(path()) : List.of();
  }

  /**
   * Like {@link #matches()}, in the location's storage. Only an address that exists is a folder.
   */
  public List<Storage.Entry> matches(Storage storage) throws IOException {
    if (isInArchive()) {
      return matchesInArchives(storage);
    }
    Optional<Storage.Entry> exact = storage.stat(address());
    if (exact.isPresent() || !isGlob()) {
      return exact.stream().toList();
    } else if (isAddress()) {
      return Glob.matches(text, storage);
    }
    List<Storage.Entry> files = new ArrayList<>();
    for (Path file : matches()) {
      storage.stat(file.toString()).ifPresent(files::add);
    }
    return files;
  }

  private List<Storage.Entry> matchesInArchives(Storage storage) throws IOException {
    List<Storage.Entry> files = new ArrayList<>();
    for (Storage.Entry archive : archive().matches(storage)) {
      files.addAll(matchesIn(archive.address(), storage));
    }
    return files;
  }

  /** Returns what its {@link #member} names in one archive, whose contents a storage has. */
  public List<Storage.Entry> matchesIn(String archive, Storage contents) throws IOException {
    String top = archive + "!/";
    Optional<Storage.Entry> exact = contents.stat(top + member());
    return exact.isPresent() || wildcards == Wildcards.LITERAL || !Glob.hasWildcard(member())
        ? exact.stream().toList()
        : Glob.matches(top + member(), top.length(), contents);
  }
}
