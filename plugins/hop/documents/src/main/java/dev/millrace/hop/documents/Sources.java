package dev.millrace.hop.documents;

import static dev.millrace.hop.transform.Settings.with;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.FileList;
import dev.millrace.hop.project.FileScheme;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Project;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes the settings that say which files a reader takes. */
public final class Sources {
  static final Pattern SECRET = Pattern.compile("(?i)pass|pwd|secret|token");

  private Sources() {}

  /** Reads the list of files, and refuses one that is plainly elsewhere. */
  public static FileList read(Options options) {
    FileList list = FileList.read(options);
    list.entries().forEach(entry -> FileScheme.checkLocal(entry.name()));
    return list;
  }

  /** Returns the name of a file, which must be on this machine. */
  static Live path(String name, Variables variables) {
    FileScheme.checkLocal(variables.peek(name));
    return variables.path(name);
  }

  /** Returns the setting {@code files}. */
  public static List<Map<String, Object>> entries(FileList list, Variables variables) {
    return list.entries().stream()
        .map(
            entry ->
                with(
                    "path", path(entry.name(), variables),
                    "mask", entry.mask().isEmpty() ? null : variables.live(entry.mask()),
                    "exclude", entry.exclude().isEmpty() ? null : variables.live(entry.exclude()),
                    "required", onlyIf(entry.required()),
                    "subfolders", onlyIf(entry.subfolders())))
        .toList();
  }

  /**
   * Returns the variables that a name in a row may use: those that the pipeline's file mentions.
   */
  public static Map<String, Live> variablesOf(Site site) {
    Map<String, Live> values = new TreeMap<>();
    try {
      Set<String> names =
          new HashSet<>(Variables.namesIn(new String(Files.readAllBytes(site.file()), UTF_8)));
      names.add(Project.HOME);
      names.stream()
          .filter(
              name ->
                  site.variables().isSet(name)
                      && !name.startsWith("Internal.Transform.")
                      && !SECRET.matcher(name).find())
          .sorted()
          .forEach(name -> values.put(name, site.variables().live("${" + name + "}")));
    } catch (IOException e) {
      throw new Refusal("cannot read " + site.file());
    }
    return values;
  }

  /** Returns a setting that is false unless it is given. */
  static @Nullable Boolean onlyIf(boolean value) {
    return value ? Boolean.TRUE : null;
  }

  /** Returns a setting that is true unless it is given. */
  static @Nullable Boolean unless(boolean value) {
    return value ? null : Boolean.FALSE;
  }
}
