package dev.millrace.cli;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.Location;
import dev.millrace.cli.display.TextTable;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.foreign.Translated;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.yaml.Problem;
import dev.millrace.engine.yaml.RefusedException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The files of another tool in and below a folder. */
final class ForeignProject {
  private final Engine engine;
  private final Options options;
  private final List<Path> files;

  /** How many of them have each name without an ending. */
  private final Map<String, Long> stems;

  /** Finds them, or throws RefusedException. */
  ForeignProject(Path folder, Engine engine, Options options) {
    this.engine = engine;
    this.options = options;
    Place place = new Place(folder.toString(), 0);
    try {
      files = new Location("**/*", folder).matches().stream().filter(engine::isForeign).toList();
    } catch (IOException e) {
      throw new RefusedException(place, "cannot be searched: " + FileProblem.reason(e));
    }
    if (files.isEmpty()) {
      throw new RefusedException(
          place, "this folder has no Hop files; name Millrace's own files one by one");
    }
    stems = files.stream().collect(groupingBy(ForeignProject::stemOf, counting()));
  }

  /** Says which files would run and what blocks the rest, and returns whether all would. */
  boolean check() {
    Map<String, Set<Path>> blocked = new TreeMap<>();
    long sound = 0;
    for (Path file : files) {
      List<Problem> problems = engine.precheck(file, options);
      Main.OUT.println(file + (problems.isEmpty() ? ": would run" : ": blocked"));
      for (Problem problem : problems) {
        Main.OUT.println("    " + problem);
        // The cause follows the names of the transform and of all that lead to it.
        blocked
            .computeIfAbsent(
                problem.message().replaceFirst("^(?:[^\"]*|.*?): (?!is )", ""),
                absent -> new HashSet<>())
            .add(file);
      }
      sound += problems.isEmpty() ? 1 : 0;
    }
    Main.OUT.printf(
        "%n%s of %s files would run, going by their types, options, connections and drivers. No data was looked at.%n",
        sound, files.size());
    if (!blocked.isEmpty()) {
      TextTable table = new TextTable(">files", "<blocked because");
      blocked.entrySet().stream()
          .sorted(Comparator.comparingInt(cause -> -cause.getValue().size()))
          .forEach(cause -> table.add("" + cause.getValue().size(), cause.getKey()));
      Main.OUT.print(table);
    }
    return blocked.isEmpty();
  }

  /** Writes a YAML file beside each that can be converted, and returns whether all could. */
  boolean convert() {
    // A file names another by its YAML only if there will be one, so that is settled first.
    List<Path> sound = files.stream().filter(file -> attempt(file, () -> tryOut(file))).toList();
    Map<Path, String> endings = new HashMap<>();
    sound.forEach(file -> endings.put(file.toAbsolutePath().normalize(), newEnding(file)));
    long written = sound.stream().filter(file -> attempt(file, () -> save(file, endings))).count();
    System.err.printf(
        "Converted %s of %s files, each to a .yaml beside it.%n", written, files.size());
    return written == files.size();
  }

  private void tryOut(Path file) throws IOException {
    if (Files.exists(yamlOf(file), LinkOption.NOFOLLOW_LINKS)) {
      throw new FileAlreadyExistsException(yamlOf(file).toString());
    }
    engine.convert(file, options, Map.of());
  }

  private void save(Path file, Map<Path, String> endings) throws IOException {
    Translated result = engine.convert(file, options, endings);
    result.translation().notices().forEach(notice -> System.err.println(file + ": " + notice));
    Files.writeString(yamlOf(file), result.yaml(), StandardOpenOption.CREATE_NEW);
  }

  private interface Work {
    void run() throws IOException;
  }

  private boolean attempt(Path file, Work work) {
    try {
      work.run();
      return true;
    } catch (RefusedException e) {
      System.err.println(e.getMessage());
    } catch (FileAlreadyExistsException e) {
      System.err.println(file + ": " + yamlOf(file) + " is in the way, and is left as it is");
    } catch (IOException e) {
      System.err.println("cannot write " + yamlOf(file) + ": " + FileProblem.reason(e));
    }
    return false;
  }

  private Path yamlOf(Path file) {
    return Path.of(stemOf(file) + newEnding(file));
  }

  /** Files that differ only in their endings keep those. */
  private String newEnding(Path file) {
    String stem = stemOf(file);
    return (stems.getOrDefault(stem, 0L) > 1 ? file.toString().substring(stem.length()) : "")
        + ".yaml";
  }

  private static String stemOf(Path file) {
    return file.toString().replaceFirst("\\.[^.]*$", "");
  }
}
