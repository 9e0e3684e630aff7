package dev.millrace.engine.foreign;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.foreign.ForeignFile;
import dev.millrace.api.foreign.ForeignFormat;
import dev.millrace.api.foreign.Translating;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.engine.yaml.Problem;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;

/** One file of another tool. */
public record ForeignSource(Path path, ForeignFile file, Catalog catalog) {
  /** Returns whether a plugin claims files with such a name. */
  public static boolean isClaimed(Path path, Catalog catalog) {
    String ending = endingOf(path);
    return !List.of("yaml", "yml", "json").contains(ending)
        && catalog.extensionNames(ForeignFormat.class).contains(ending);
  }

  private static String endingOf(Path path) {
    String name = String.valueOf(path.getFileName());
    return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }

  /**
   * Reads a file that {@link #isClaimed}.
   *
   * @throws RefusedException if it cannot be read
   */
  public static ForeignSource read(Path path, Catalog catalog) {
    Callable<ForeignFile> reading =
        () -> catalog.extension(ForeignFormat.class, endingOf(path)).orElseThrow().read(path);
    return new ForeignSource(path, attempt(path, reading), catalog);
  }

  private static <T> T attempt(Path path, Callable<T> plugin) {
    try {
      return plugin.call();
    } catch (Untranslatable e) {
      throw new RefusedException(
          e.flaws().stream()
              .map(flaw -> new Problem(new Place(path.toString(), flaw.line()), flaw.message()))
              .toList());
    } catch (IOException e) {
      throw new RefusedException(
          new Place(path.toString(), 0), "cannot be read: " + FileProblem.reason(e));
    } catch (Exception e) {
      LoggerFactory.getLogger(ForeignSource.class).debug("{} could not be translated", path, e);
      throw new RefusedException(
          new Place(path.toString(), 0),
          e instanceof Refusal ? String.valueOf(e.getMessage()) : "the plugin failed: " + e);
    }
  }

  public boolean isWorkflow() {
    return file.isWorkflow();
  }

  public Set<String> parameters() {
    return file.parameters();
  }

  /**
   * Checks what needs no data, in this file and in those that it runs.
   *
   * @return the parameters that it may hand on
   */
  public Set<String> precheck(Translating terms, Problems problems) {
    return precheck(terms, problems, new HashSet<>(Set.of(path.toAbsolutePath().normalize())));
  }

  private Set<String> precheck(Translating terms, Problems problems, Set<Path> seen) {
    ForeignFile.Outline outline = new ForeignFile.Outline(Set.of(), List.of());
    try {
      outline = attempt(path, () -> file.precheck(terms));
    } catch (RefusedException e) {
      problems.addAll(e.problems());
    }
    // What those set may come out through this one.
    Set<String> sets = new HashSet<>(outline.sets());
    for (Path called : outline.calls()) {
      try {
        if (isClaimed(called, catalog)
            && Files.exists(called)
            && seen.add(called.toAbsolutePath().normalize())) {
          sets.addAll(read(called, catalog).precheck(terms, problems, seen));
        }
      } catch (RefusedException e) {
        problems.addAll(e.problems());
      }
    }
    return sets;
  }

  /** See {@link ForeignFile#sketch}. */
  public Optional<Translated> sketch(Translating terms) {
    try {
      return attempt(path, () -> file.sketch(terms)).map(sketch -> new Translated(path, sketch));
    } catch (RefusedException toldByTranslating) {
      return Optional.empty();
    }
  }

  /** Translates it, or throws RefusedException. */
  public Translated translate(Translating terms) {
    Problems problems = new Problems();
    precheck(terms, problems);
    problems.refuseIfAny();
    return new Translated(path, attempt(path, () -> file.translate(terms)));
  }
}
