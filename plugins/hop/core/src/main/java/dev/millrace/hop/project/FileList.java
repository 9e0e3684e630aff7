package dev.millrace.hop.project;

import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.with;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files that one of Hop's inputs names, as files or as folders with masks. */
public record FileList(List<Entry> entries) {
  /**
   * A file or a folder. Its text may hold variables.
   *
   * @param mask a regular expression for the whole name of a file in the folder; empty for all
   * @param exclude one for the names to leave out; empty for none
   * @param required whether it is an error if this names no file
   */
  public record Entry(
      String name, String mask, String exclude, boolean required, boolean subfolders) {}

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

  /**
   * Like {@link #read(Options)}. If the list is in use, it refuses what is plainly out of reach.
   */
  public static FileList read(Options options, boolean isUsed) {
    FileList list = read(options);
    if (isUsed) {
      list.entries.forEach(entry -> FileScheme.check(entry.name().replace('\\', '/')));
    }
    return list;
  }

  private static String nth(Options file, String tag, int index) {
    List<Options> all = file.all(tag);
    return index < all.size() ? all.get(index).text() : "";
  }

  private static boolean isYes(String text) {
    return text.matches("(?i)\\s*(y|yes|true)\\s*");
  }

  /** Returns it as the setting {@code files} of a reader, which finds them when it runs. */
  public List<Map<String, Object>> settings(Variables variables) {
    return entries.stream()
        .map(
            entry ->
                with(
                    "path", variables.path(entry.name()),
                    "mask", entry.mask().isEmpty() ? null : variables.live(entry.mask()),
                    "exclude", entry.exclude().isEmpty() ? null : variables.live(entry.exclude()),
                    "required", onlyIf(entry.required()),
                    "subfolders", onlyIf(entry.subfolders())))
        .toList();
  }

  /** Returns the variables that a name in a row may use: those that the Hop file mentions. */
  public static Map<String, Live> variablesOf(Site site) {
    Set<String> names;
    try {
      names = Variables.namesIn(new String(Files.readAllBytes(site.file()), UTF_8));
    } catch (IOException e) {
      throw new Refusal("cannot read " + site.file());
    }
    Map<String, Live> values = new TreeMap<>();
    Stream.concat(names.stream(), Stream.of(Project.HOME))
        .filter(site.variables()::isSet)
        .filter(name -> !name.startsWith("Internal.Transform.") && !Secrets.isNamedLikeOne(name))
        .sorted()
        .forEach(name -> values.put(name, site.variables().live("${" + name + "}")));
    return values;
  }
}
