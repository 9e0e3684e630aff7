package dev.millrace.cli;

import dev.millrace.api.file.Location;
import dev.millrace.cli.display.TextTable;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.file.FileProblem;
import dev.millrace.engine.foreign.Translated;
import dev.millrace.engine.yaml.Place;
import dev.millrace.engine.yaml.Problem;
import dev.millrace.engine.yaml.RefusedException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files of another tool in and below a folder. */
final class ForeignProject {
  private final Engine engine;
  private final Options options;
  private final List<Path> files;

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
        // The cause is what follows the name of the transform or action.
        blocked
            .computeIfAbsent(
                problem.message().replaceFirst("^.*?: ", ""), absent -> new HashSet<>())
            .add(file);
      }
      sound += problems.isEmpty() ? 1 : 0;
    }
    Main.OUT.printf(
        "%n%s of %s files would run, going by their types and options. No data was looked at.%n",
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
    Map<Path, Path> converted = new LinkedHashMap<>();
    Set<Path> targets = new HashSet<>();
    for (Path file : files) {
      attempt(
          file,
          () -> {
            if (Files.exists(yamlOf(file), LinkOption.NOFOLLOW_LINKS)
                || !targets.add(yamlOf(file))) {
              throw new FileAlreadyExistsException(yamlOf(file).toString());
            }
            engine.convert(file, options, other -> false);
            return converted.put(file.toAbsolutePath().normalize(), file);
          });
    }
    long written =
        converted.values().stream()
            .filter(
                file ->
                    attempt(
                        file,
                        () -> {
                          Translated result =
                              engine.convert(
                                  file,
                                  options,
                                  other ->
                                      converted.containsKey(other.toAbsolutePath().normalize()));
                          result
                              .translation()
                              .notices()
                              .forEach(notice -> System.err.println(file + ": " + notice));
                          return Files.writeString(
                              yamlOf(file), result.yaml(), StandardOpenOption.CREATE_NEW);
                        }))
            .count();
    System.err.printf(
        "Converted %s of %s files, each to a .yaml beside it.%n", written, files.size());
    return written == files.size();
  }

  private interface Work {
    @Nullable Path run() throws IOException;
  }

  private static boolean attempt(Path file, Work work) {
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

  private static Path yamlOf(Path file) {
    return file.resolveSibling(
        String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", ".yaml"));
  }
}
