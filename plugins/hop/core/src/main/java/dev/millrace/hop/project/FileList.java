package dev.millrace.hop.project;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that one of Hop's inputs names, as files or as folders with masks. */
public record FileList(List<Entry> entries) {
  /** The pieces of a regular expression that a glob has too. */
  private static final Pattern PIECE =
      Pattern.compile("\\.\\*|(?:\\\\[._ -]|[\\p{L}\\p{N}_ .-])(?![*+?{])");

  /**
   * A file or a folder. Its text may hold variables.
   *
   * @param mask a regular expression for the whole name of a file in the folder; empty for all
   * @param exclude one for the names to leave out; empty for none
   * @param required whether it is an error if this names no file
   */
  public record Entry(
      String name, String mask, String exclude, boolean required, boolean subfolders) {

    /** Returns the files that it names now, in name order. */
    public List<Path> files(Variables variables) {
      Path start = variables.peekPath(name);
      if (!Files.isDirectory(start)) {
        return Files.exists(start) ? List.of(start) : List.of();
      }
      FileMask masks = new FileMask(variables.fixed(mask), variables.fixed(exclude), subfolders);
      try {
        return masks.pickFrom(start).stream().filter(Files::isRegularFile).toList();
      } catch (Failure e) {
        throw new Refusal(String.valueOf(e.getMessage()));
      }
    }

    /** Returns its masks as a glob, such as {@code *.csv}, if they are that simple. */
    public Optional<String> glob(Variables variables) {
      String rest = variables.fixed(mask).replaceAll("^\\^|(?<!\\\\)\\$$", "");
      StringBuilder glob = new StringBuilder(subfolders ? "**/" : "");
      Matcher piece = PIECE.matcher(rest);
      for (int at = 0; at < rest.length(); at = piece.end()) {
        if (!piece.region(at, rest.length()).lookingAt()) {
          return Optional.empty();
        }
        String text = piece.group();
        glob.append(text.equals(".") ? "?" : text.substring(text.length() - 1));
      }
      return variables.fixed(exclude).isEmpty()
          ? Optional.of(rest.isEmpty() ? glob + "*" : glob.toString())
          : Optional.empty();
    }
  }

  /**
   * Reads the list, in the form of any version of Hop. Other options in {@code file} stay unread.
   */
  public static FileList read(Options options) {
    List<Entry> entries = new ArrayList<>();
    for (Options file : options.all("files/file|file")) {
      // Older files have all the entries in one element, one after another.
      List<Options> names = file.all("name");
      for (int i = 0; i < names.size(); i++) {
        entries.add(
            new Entry(
                names.get(i).text(),
                nth(file, "filemask", i),
                nth(file, "exclude_filemask", i),
                isYes(nth(file, "file_required", i)),
                isYes(nth(file, "include_subfolders", i))));
      }
      file.ignore("filemask", "exclude_filemask", "file_required", "include_subfolders");
    }
    entries.removeIf(entry -> entry.name().isEmpty());
    return new FileList(List.copyOf(entries));
  }

  private static String nth(Options file, String tag, int index) {
    List<Options> all = file.all(tag);
    return index < all.size() ? all.get(index).text() : "";
  }

  private static boolean isYes(String text) {
    return text.matches("(?i)\\s*(y|yes|true)\\s*");
  }

  /** Returns the files that are there now, in Hop's order: each folder sorts all those so far. */
  public List<Path> files(Variables variables) {
    List<Path> files = new ArrayList<>();
    for (Entry entry : entries) {
      files.addAll(entry.files(variables));
      if (Files.isDirectory(variables.peekPath(entry.name()))) {
        files.sort(Comparator.comparing(Path::toString));
      }
    }
    return files;
  }

  /**
   * Returns native files and globs to read in turn; none if there is nothing to read. What is
   * required and missing is among them, for the native input to report. Where no glob names the
   * same files as Hop, they are named one by one, which a saved translation cannot do.
   */
  public List<Live> locations(Site site) {
    Variables variables = site.variables();
    List<Live> locations = new ArrayList<>();
    List<Path> named = new ArrayList<>();
    List<Live> missing = new ArrayList<>();
    boolean globs = true;
    for (Entry entry : entries) {
      Path start = variables.peekPath(entry.name());
      Live path = variables.path(entry.name());
      FileScheme.checkLocal(variables.peek(entry.name()));
      boolean folder = Files.exists(start) ? Files.isDirectory(start) : !entry.mask().isEmpty();
      Optional<String> glob = folder ? entry.glob(variables) : Optional.empty();
      Live location =
          glob.map(text -> Live.of(path, path.text().endsWith("/") ? "" : "/", text)).orElse(path);
      boolean none = entry.files(variables).isEmpty();
      if (!none || entry.required() || site.terms().isKept()) {
        globs &= !folder || glob.isPresent();
        locations.add(location);
        named.addAll(glob.isPresent() ? matches(start, glob.get()) : entry.files(variables));
      }
      if (none && entry.required()) {
        missing.add(folder && glob.isEmpty() ? Live.of(path, "/", entry.mask()) : location);
      }
    }
    List<Path> files = files(variables);
    if (globs && (named.equals(files) || site.terms().isKept())) {
      return locations;
    } else if (site.terms().isKept()) {
      throw new Unsupported(
          "converting a file mask that no glob can stand for", "run the Hop file as it is");
    }
    return Stream.concat(
            missing.stream(),
            files.stream().map(file -> Live.literal(file.toAbsolutePath().toString())))
        .toList();
  }

  private static List<Path> matches(Path folder, String glob) {
    try {
      return new Location(glob, folder).matches();
    } catch (IOException e) {
      throw new Refusal("cannot list " + folder + ": " + e.getMessage());
    }
  }
}
