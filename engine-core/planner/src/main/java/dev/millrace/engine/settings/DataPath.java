package dev.millrace.engine.settings;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Location.Wildcards;
import dev.millrace.api.file.SafeName;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Mask;
import dev.millrace.api.settings.Origin;
import dev.millrace.api.settings.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills values from the data into a path, so that none leaves its folder or becomes a wildcard. */
final class DataPath {
  private static final Pattern FILE_DATABASE = Pattern.compile("jdbc:(?:sqlite|duckdb):(file:)?");
  private static final Pattern SERVER =
      Pattern.compile("(?is)https?://.*|jdbc:(?!sqlite:|duckdb:)\\w+:(?!.*/\\.\\.).*");
  private static final Pattern ROOTED =
      Pattern.compile("(?s)(/|\\p{Alpha}:[/\\\\]|\\p{Alpha}[\\p{Alnum}+.-]+://|jdbc:).*");
  private static final Pattern CLIMBING = Pattern.compile("(?s)(.*/)?\\.\\.(/.*)?");
  private static final Pattern FOLDERS = Pattern.compile("[^/.][^/]*+(/[^/.][^/]*+)++");
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  /** A value that is no part of one name, or that could be another value's safe name. */
  private static final Pattern NEVER_AS_IT_IS =
      Pattern.compile("(?s)|.*([/\\\\\\p{Cc}]|%(\\p{XDigit}{2}|void|null)).*");

  private enum Kind {
    WRITTEN,
    LISTED,
    DATA
  }

  private record Piece(String text, Kind kind) {}

  private final Path base;

  /** What stands between the slashes. */
  private final List<List<Piece>> names = new ArrayList<>(List.of(new ArrayList<>()));

  /** Whether the user has written a wildcard. */
  private boolean glob;

  private DataPath(Path base) {
    this.base = base;
  }

  /** Returns the location that a value names, or throws a {@link Refusal}. */
  static Location of(Argument value) {
    Location found = located(value);
    String text = value.text();
    for (Origin.Span span : value.origin().filled()) {
      int at = span.start();
      if (at == span.end() && at <= text.length() && leavesGap(text, at)) {
        return new Location(found.text(), found.base(), found.wildcards(), true);
      }
    }
    return found;
  }

  private static boolean leavesGap(String text, int at) {
    return text.substring(at).replace("/", "").isEmpty()
        || (text.charAt(at) == '/' && (at == 0 || text.charAt(at - 1) == '/'));
  }

  private static Location located(Argument value) {
    String text = value.text();
    List<Origin.Span> spans = value.origin().data();
    Wildcards written = value.origin().widened() ? Wildcards.WIDENED : Wildcards.WRITTEN;
    if (spans.isEmpty() || !value.known() || SERVER.matcher(text).matches()) {
      return new Location(text, value.base(), written);
    }
    Matcher driver = FILE_DATABASE.matcher(text).region(0, spans.get(0).start());
    int start = driver.lookingAt() ? driver.end() : 0;
    int end = start == 0 ? text.length() : startOfOptions(text, spans);
    if (spans.equals(List.of(new Origin.Span(start, end, false)))) {
      return new Location(text, value.base());
    }
    DataPath path = new DataPath(value.base());
    int at = start;
    for (Origin.Span span : spans.stream().filter(each -> each.end() <= end).toList()) {
      path.add(text.substring(at, span.start()), Kind.WRITTEN);
      at = span.end();
      String data = text.substring(span.start(), at);
      if (span.listed() && !CLIMBING.matcher(data).matches()) {
        path.add(data, Kind.LISTED);
      } else if (span.start() == start) {
        path.addStart(data, text.startsWith("/", at));
      } else {
        path.add(data, Kind.DATA);
      }
    }
    path.add(text.substring(at, end), Kind.WRITTEN);
    // The driver takes the codes out of a file: address.
    boolean decoded = start > 0 && driver.group(1) != null;
    return new Location(
        text.substring(0, start) + path.spelled(decoded) + text.substring(end),
        value.base(),
        !path.glob && path.hasWildcardInData() ? Wildcards.LITERAL : written);
  }

  private static int startOfOptions(String text, List<Origin.Span> spans) {
    for (int at = text.indexOf('?'); at >= 0; at = text.indexOf('?', at + 1)) {
      int mark = at;
      if (spans.stream().noneMatch(span -> span.start() <= mark && mark < span.end())) {
        return at;
      }
    }
    return text.length();
  }

  private void add(String text, Kind kind) {
    glob |= kind == Kind.WRITTEN && (text.contains("*") || text.contains("?"));
    String[] parts = kind == Kind.DATA ? new String[] {text} : text.split("/", -1);
    for (int i = 0; i < parts.length; i++) {
      if (i > 0) {
        names.add(new ArrayList<>());
      }
      if (kind == Kind.DATA || !parts[i].isEmpty()) {
        names.get(names.size() - 1).add(new Piece(parts[i], kind));
      }
    }
  }

  /** A value that starts a path may name folders, below the one where relative paths start. */
  private void addStart(String value, boolean beforeSlash) {
    String home = base.toAbsolutePath().normalize().toString();
    boolean inside = (value + "/").startsWith(home + "/");
    if (CLIMBING.matcher(value).matches() || (!inside && ROOTED.matcher(value).matches())) {
      throw leadsOutside(value, base);
    }
    add(inside ? home : "", Kind.LISTED);
    String[] parts = value.substring(inside ? home.length() : 0).split("/", -1);
    for (int i = 0; i < parts.length; i++) {
      boolean folder = i < parts.length - 1 || beforeSlash;
      boolean noName = parts[i].isEmpty() ? !value.isEmpty() : folder && parts[i].equals(".");
      add(i == 0 ? "" : "/", Kind.WRITTEN);
      add(parts[i], noName ? Kind.WRITTEN : Kind.DATA);
    }
  }

  private String spelled(boolean decoded) {
    List<String> path = new ArrayList<>();
    List<String> text = new ArrayList<>();
    Path folder = null;
    for (List<Piece> name : names) {
      String above = path.stream().map(each -> each + "/").collect(joining());
      Spelling spelling = spellingOf(name, above);
      path.add(spelling.of(name, UnaryOperator.identity()));
      text.add(spelling.of(name, value -> decoded ? value.replace("%", "%25") : value));
      if (name.stream().anyMatch(piece -> piece.kind == Kind.DATA)) {
        folder = folder == null ? resolved(above) : folder;
        checkLink(resolved(String.join("/", path)), folder);
      }
    }
    return String.join("/", text);
  }

  /**
   * How the values in one name are written.
   *
   * @param safe whether those that are not listed get {@linkplain SafeName codes}
   * @param wildcard what stands for each wildcard that is left
   */
  private record Spelling(boolean safe, UnaryOperator<String> wildcard) {
    static final Spelling AS_IT_IS = new Spelling(false, UnaryOperator.identity());

    String of(List<Piece> name, UnaryOperator<String> last) {
      return name.stream()
          .map(piece -> piece.kind == Kind.WRITTEN ? piece.text : last.apply(of(piece)))
          .collect(joining());
    }

    private String of(Piece piece) {
      String text = safe && piece.kind == Kind.DATA ? SafeName.of(piece.text) : piece.text;
      return WILDCARD.matcher(text).replaceAll(found -> wildcard.apply(found.group()));
    }
  }

  /** A file that is there under a value's own spelling is the one that is meant. */
  private Spelling spellingOf(List<Piece> name, String above) {
    UnaryOperator<String> wildcard = glob ? found -> "[" + found + "]" : UnaryOperator.identity();
    Spelling safe = new Spelling(true, wildcard);
    String plain = Spelling.AS_IT_IS.of(name, UnaryOperator.identity());
    checkMeansNoFolder(above + plain, above + safe.of(name, UnaryOperator.identity()), plain);
    if (plain.equals(safe.of(name, UnaryOperator.identity())) || !mayStayAsItIs(name)) {
      return safe;
    }
    if (exists(above + plain)) {
      return Spelling.AS_IT_IS;
    }
    Spelling quoted = new Spelling(false, wildcard);
    return glob && matchesOthers(above + quoted.of(name, UnaryOperator.identity())) ? quoted : safe;
  }

  /** A value such as 2024/03 may be meant as the folders that are there, and would miss them. */
  private void checkMeansNoFolder(String plain, String safe, String name) {
    if (FOLDERS.matcher(name).matches() && exists(plain) && !exists(safe)) {

      throw new Refusal(
          "%s comes from the data, and so is one name, not the folders in %s; to mean those, write ${path:NAME} in place of ${NAME}"
              .formatted(Failure.quote(name), plain));
    }
  }

  private boolean exists(String text) {
    Path file = resolved(text);
    return file != null && Files.exists(file, LinkOption.NOFOLLOW_LINKS);
  }

  private static boolean mayStayAsItIs(List<Piece> name) {
    boolean hidden = Spelling.AS_IT_IS.of(name, UnaryOperator.identity()).startsWith(".");
    return name.stream()
        .noneMatch(
            piece ->
                piece.kind == Kind.DATA
                    && (hidden || NEVER_AS_IT_IS.matcher(piece.text).matches()));
  }

  private boolean hasWildcardInData() {
    return names.stream()
        .flatMap(List::stream)
        .anyMatch(piece -> piece.kind != Kind.WRITTEN && WILDCARD.matcher(piece.text).find());
  }

  private boolean matchesOthers(String text) {
    Location location = new Location(text, base);
    try {
      return !location.isAddress() && location.isGlob() && !location.matches().isEmpty();
    } catch (IOException noPattern) {
      return false;
    }
  }

  private @Nullable Path resolved(String text) {
    try {
      return base.resolve(text);
    } catch (InvalidPathException reportedWhenItIsUsed) {
      return null;
    }
  }

  private static void checkLink(@Nullable Path file, @Nullable Path folder) {
    if (file == null || folder == null || !Files.isSymbolicLink(file)) {
      return;
    }
    try {
      if (file.toRealPath().startsWith(folder.toRealPath())) {
        return;
      }
    } catch (IOException broken) {
      // Writing would make its target, wherever that is.
    }
    throw leadsOutside(file.toString(), folder);
  }

  private static Refusal leadsOutside(String value, Path folder) {
    return new Refusal(
        "%s comes from the data, and leads outside %s; to allow that, write ${path:NAME} in place of ${NAME}"
            .formatted(
                Failure.quote(new Mask(Secret.inAddress(value)).apply(value)),
                folder.toAbsolutePath().normalize()));
  }
}
