package dev.millrace.hop.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.file.ArchiveFormat;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Secret;
import dev.millrace.hop.file.Unsupported;
import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns Hop's names of files into native ones, and back. A native name stays as it is. A translator
 * calls {@link Variables#path}, and a transform calls {@link #address} for a name in a row.
 *
 * <pre>
 * file:///in/a.csv               /in/a.csv
 * s3:///bucket/a.csv             s3://bucket/a.csv
 * sftp://ada@host/a.csv          sftp://ada@host/~/a.csv
 * zip:file:///in/a.zip!/a.csv    /in/a.zip!/a.csv
 * gz:file:///in/a.csv.gz!/a.csv  /in/a.csv.gz
 * </pre>
 */
public final class FileScheme {
  private static final Pattern SCHEME =
      Pattern.compile("(\\p{Alpha}[\\p{Alnum}+.-]+):(?=/|\\p{Alnum}+:/|file:)|(zip|gz|bz2):");
  private static final Pattern SFTP =
      Pattern.compile("(?s)(sftp://(?:[^/@:]*:(?!\\d*/)[^@]*@)?[^/]*)(.*)");
  private static final Pattern PASSWORD =
      Pattern.compile("(?s)sftp://([^/@:]*):([^/]*|(?!\\d*/)[^@]*)@([^/]*)");

  private FileScheme() {}

  /** Returns a name without {@code file:}. Unlike in a URI, nothing in the rest is escaped. */
  public static String strip(String name) {
    return name.startsWith("file:") ? name.substring(name.startsWith("file://") ? 7 : 5) : name;
  }

  private static String schemeOf(String name) {
    Matcher scheme = SCHEME.matcher(name);
    return name.startsWith("file:") || !scheme.lookingAt()
        ? ""
        : name.substring(0, scheme.end() - 1);
  }

  /** Refuses a name that is not on this machine's disk. */
  public static void checkLocal(String name) {
    if (!schemeOf(name).isEmpty()) {
      throw new Unsupported("a file at " + schemeOf(name) + ":");
    }
  }

  /** Returns whether a name stands for what a compressed file holds. */
  public static boolean unpacks(String name) {
    return name.startsWith("gz:") || name.startsWith("bz2:");
  }

  /** Refuses a name that no native one can stand for. */
  public static void check(String name) {
    Optional<String> problem = unsupported(name);
    if (problem.isPresent()) {
      throw new Unsupported(problem.get());
    }
  }

  /** Says what no native name can stand for. */
  private static Optional<String> unsupported(String name) {
    String scheme = schemeOf(name);
    if (scheme.isEmpty() || scheme.equals("s3") || name.startsWith("sftp://")) {
      return Optional.empty();
    } else if (!scheme.equals("zip") && !unpacks(name)) {
      return Optional.of("a file at " + scheme + ":");
    }
    String outer = outer(name);
    if (outer.startsWith("zip:") && scheme.equals("zip")) {
      return Optional.of("an archive in an archive");
    }
    // One with a variable that is not set yet is looked at when the run knows it.
    return outer.endsWith("}")
            || (scheme.equals("zip")
                ? ArchiveFormat.isArchiveName(outer)
                : outer.endsWith("." + scheme))
        ? unsupported(outer)
        : Optional.of("a file at %s: whose name does not end in .%1$s".formatted(scheme));
  }

  /** Returns the name of the packed file in one such as {@code zip:a.zip!/b}. */
  private static String outer(String name) {
    String rest = name.substring(name.indexOf(':') + 1);
    int end = rest.lastIndexOf('!');
    boolean isInPassword = end < rest.indexOf('@') && rest.startsWith("sftp://");
    return end < 0 || isInPassword ? rest : rest.substring(0, end);
  }

  /** Returns the native form of a name whose variables are filled in. */
  public static String toNative(String name) {
    String scheme = schemeOf(name);
    Matcher sftp = SFTP.matcher(name);
    if (scheme.equals("zip")) {
      String archive = outer(name);
      String member = name.substring(Math.min(name.length(), "zip:!".length() + archive.length()));
      return toNative(archive) + "!" + oneSlash("/" + unescaped(member));
    } else if (unpacks(name)) {
      return toNative(outer(name));
    } else if (scheme.equals("s3")) {
      return "s3:/" + oneSlash(name.substring("s3:".length()));
    } else if (sftp.matches() && !(sftp.group(2) + "/").startsWith("/~/")) {
      // Hop's paths on a server start in the home folder.
      return sftp.group(1) + "/~" + oneSlash("/" + unescaped(sftp.group(2)));
    }
    return strip(name);
  }

  private static String oneSlash(String path) {
    return path.replaceAll("//+", "/");
  }

  /** Returns a part of a URI without its escapes, such as {@code %20}. */
  public static String unescaped(String path) {
    return Pattern.compile("(%\\p{XDigit}{2})+")
        .matcher(path)
        .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
  }

  private static String escaped(String path) {
    return path.replace("%", "%25").replace(" ", "%20").replace("#", "%23");
  }

  /** Returns Hop's URI for an absolute path or a native address. */
  public static String toUri(String address) {
    Location location = new Location(address, Path.of(""));
    Matcher sftp = SFTP.matcher(address);
    if (location.isInArchive()) {
      return "zip:" + toUri(location.archive().text()) + "!/" + escaped(location.member());
    } else if (sftp.matches()) {
      return sftp.group(1) + escaped(sftp.group(2).replaceFirst("^/~(/|$)", "/"));
    }
    return location.isAddress() ? address : "file://" + escaped(address);
  }

  /** See {@link Variables#path}. Variables stay parameters if that gives the same name now. */
  static Live live(String written, Variables variables) {
    // Hop takes a backslash for a slash on every system.
    String text = written.replace('\\', '/');
    String now = variables.peek(text);
    if (now.indexOf(':') < 0) {
      return variables.live(text);
    }
    check(now);
    String live = variables.live(text).text();
    String wanted = toNative(now);
    if (!wanted.equals(now)) {
      boolean same = variables.peek(toNative(live)).equals(wanted);
      live = same ? toNative(live) : Live.literal(toNative(variables.fixed(text))).text();
    }
    return withoutPassword(live, variables);
  }

  /** Has a secret parameter stand for the password, which a saved translation then lacks. */
  private static Live withoutPassword(String live, Variables variables) {
    Matcher login = PASSWORD.matcher(live);
    if (!login.lookingAt()) {
      return new Live(live);
    } else if (login.group(2).matches("\\$\\{[^}]*}")) {
      Variables.namesIn(login.group(2)).stream()
          .filter(name -> !Secret.isSuggestedBy(name))
          .forEach(variables::withhold);
      return new Live(live);
    }
    String account = variables.peek(login.group(1) + "_" + login.group(3));
    Live password =
        variables.secret(
            "PASSWORD_OF_" + account.replaceAll("[^\\p{L}\\p{N}]", "_"),
            variables.fixed(login.group(2)));
    return new Live(
        live.substring(0, login.start(2)) + password.text() + live.substring(login.end(2)));
  }

  /**
   * Returns the native address, or the absolute path, for a name in a row. A relative one starts in
   * the working folder.
   */
  public static String address(String name) {
    Optional<String> problem = unsupported(name);
    if (problem.isPresent()) {
      throw new Failure(problem.get() + " is not supported");
    }
    Location location = new Location(toNative(name), Path.of(""));
    try {
      return location.isAddress()
          ? location.text()
          : Path.of(location.text()).toAbsolutePath().normalize()
              + (location.text().endsWith("!/") ? "/" : "");
    } catch (InvalidPathException e) {
      throw new Failure(Failure.quote(name) + " is not the name of a file", e);
    }
  }

  /** Like {@link #address}, for a file to write. */
  public static String output(String name) {
    if (name.startsWith("zip:")) {
      throw new Failure("a file in an archive cannot be written; write a plain file, and zip it");
    }
    return address(name);
  }
}
