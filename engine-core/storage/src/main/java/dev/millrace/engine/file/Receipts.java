package dev.millrace.engine.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.StagedOutput;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The new files that a listing has handed to a workflow, and that no action has loaded yet. Its
 * position has them already, so the next listing takes them out of that.
 *
 * <p>After its version, the file has a line for each with its path and its lasting name, and then a
 * line with just the path for each that is done. One that only some actions have loaded has a line
 * for each of those, whose name follows the two.
 */
final class Receipts {
  private static final String VERSION = "version 1";

  final Path file;

  /** Lasting names, by the paths that the rows have. */
  private final Map<String, String> names = new HashMap<>();

  /** The path of each name that is due. */
  private final Map<String, String> due = new HashMap<>();

  /** For each name that is due, the actions that have loaded it. */
  private final Map<String, Set<List<String>>> taken = new HashMap<>();

  /** The same for earlier runs. Within a run, an action may take a file many times. */
  private final Map<String, Set<List<String>>> takenEarlier = new HashMap<>();

  /** The names in the rows that each action is meant to take in this run, until it succeeds. */
  private final Map<List<String>, Set<String>> awaited = new HashMap<>();

  private final Set<List<String>> earlierTakers = new HashSet<>();
  private final Set<String> listedNow = new HashSet<>();
  private final List<PendingLoad> pending = new ArrayList<>();

  /** Reads the file, if it is there. */
  Receipts(Path file) {
    this.file = file;
    try {
      for (String line : Files.exists(file) ? linesOf(file) : List.<String>of()) {
        int space = line.indexOf(' ');
        if (space < 0) {
          note(names.getOrDefault(line, ""), List.of());
        } else {
          List<String> words = wordsOf(line.substring(space + 1));
          add(line.substring(0, space), words.get(0));
          if (words.size() > 1) {
            note(words.get(0), words.subList(1, words.size()));
          }
        }
      }
      pending.addAll(PendingLoad.allBeside(file));
    } catch (IOException e) {
      throw failure(e);
    }
    pending.stream()
        .filter(PendingLoad::hasArrived)
        .forEach(load -> load.names.forEach(name -> note(name, load.taker)));
    for (PendingLoad load : pending) {
      load.names.removeIf(name -> !due.containsKey(name) || takersOf(name).contains(load.taker));
    }
  }

  static List<String> wordsOf(String line) {
    return Stream.of(line.split(" ", -1)).map(word -> URLDecoder.decode(word, UTF_8)).toList();
  }

  /** Returns some words as they follow others in a line. */
  static String after(List<String> words) {
    StringBuilder text = new StringBuilder();
    words.forEach(word -> text.append(' ').append(URLEncoder.encode(word, UTF_8)));
    return text.toString();
  }

  private void note(String name, List<String> taker) {
    if (taker.isEmpty()) {
      due.remove(name);
      taken.remove(name);
    } else if (due.containsKey(name)) {
      taken.computeIfAbsent(name, absent -> new HashSet<>()).add(taker);
    }
  }

  private Set<List<String>> takersOf(String name) {
    return taken.getOrDefault(name, Set.of());
  }

  /** Returns the actions that have loaded some of this run's files in an earlier one. */
  Set<List<String>> takers() {
    return earlierTakers;
  }

  /**
   * Throws if one of those is in the workflow of an action, and that has no such action now.
   *
   * @param files those that the workflow is for; with none, it is for all
   */
  void checkTakers(List<String> caller, Set<String> actions, Set<String> files) {
    Set<List<String>> takers = new HashSet<>(files.isEmpty() ? earlierTakers : Set.of());
    files.forEach(name -> takers.addAll(takenEarlier.getOrDefault(name, Set.of())));
    for (List<String> taker : takers) {
      if (taker.size() > caller.size()
          && Collections.indexOfSubList(taker, caller) == 0
          && !actions.contains(taker.get(caller.size()))) {
        throw new Failure(
            "in an earlier run, the action %s loaded some files that others have yet to take. This workflow has no such action, so another could load them again. Give the action that name until all have had the files"
                .formatted(Failure.quote(taker.get(caller.size()))));
      }
    }
  }

  /** Returns whether an earlier run has loaded one of some paths, by an action or one around it. */
  boolean wasTaken(List<String> paths, List<String> action) {
    return paths.stream().anyMatch(path -> hadEarlier(action, names.getOrDefault(keyOf(path), "")));
  }

  /** Likewise for a lasting name. */
  boolean hadEarlier(List<String> action, String name) {
    return takenEarlier.getOrDefault(name, Set.of()).stream()
        .anyMatch(taker -> Collections.indexOfSubList(action, taker) == 0);
  }

  private boolean isLoadedBy(List<String> action, String name) {
    return takersOf(name).stream().anyMatch(by -> Collections.indexOfSubList(action, by) == 0);
  }

  /** Keeps some files due until an action has had them. */
  void await(List<String> action, Collection<String> files) {
    awaited.computeIfAbsent(action, absent -> new HashSet<>()).addAll(files);
  }

  /** Keeps some files due for an action, even though it succeeds, unless it loads them later. */
  void holdBack(List<String> action, Collection<String> files) {
    // No action has this name, so none releases them.
    await(Stream.concat(action.stream(), Stream.of("")).toList(), files);
  }

  /** Hears that an action has succeeded, and returns the files that it had but did not load. */
  Set<String> release(List<String> action) {
    Set<String> files = new HashSet<>(awaited.getOrDefault(action, Set.of()));
    awaited.remove(action);
    files.removeIf(name -> isLoadedBy(action, name));
    return files;
  }

  private void add(String key, String name) {
    names.put(key, name);
    due.put(name, key);
  }

  /** Returns those after the version. */
  static List<String> linesOf(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    if (lines.isEmpty() || !lines.get(0).equals(VERSION)) {
      throw new FileProblem("it is broken, or a later release of Millrace has written it");
    }
    return lines.subList(1, lines.size());
  }

  static void write(Path file, List<String> lines) throws IOException {
    StagedOutput out = LocalStorage.INSTANCE.stage(file.toString(), false);
    try {
      StringBuilder text = new StringBuilder(VERSION + "\n");
      lines.forEach(line -> text.append(line).append('\n'));
      out.write(text.toString().getBytes(UTF_8));
      out.prepare();
      out.commit();
    } catch (IOException e) {
      out.abort();
      throw e;
    }
  }

  private static String keyOf(String path) {
    return URLEncoder.encode(Location.withoutSecrets(path), UTF_8);
  }

  /** Returns the files that are surely not loaded. */
  Set<String> unloaded() {
    Set<String> left = new HashSet<>(due.keySet());
    left.removeAll(inDoubt());
    return left;
  }

  /** Returns the files whose rows some call has committed, or may have. */
  Set<String> inDoubt() {
    Set<String> doubted = new HashSet<>(taken.keySet());
    pending.forEach(load -> doubted.addAll(load.names));
    return doubted;
  }

  /** Returns the names of the files that are due, among some text that may be their paths. */
  Set<String> dueAmong(Collection<String> paths) {
    Set<String> found = new TreeSet<>();
    for (String path : paths) {
      String name = names.get(keyOf(path));
      if (name != null && due.containsKey(name)) {
        found.add(name);
      }
    }
    return found;
  }

  /** Returns the paths of some files that are due. */
  List<String> pathsOf(Set<String> files) {
    return files.stream().map(name -> URLDecoder.decode(due.get(name), UTF_8)).toList();
  }

  List<PendingLoad> pending() {
    return List.copyOf(pending);
  }

  /**
   * Adds files, by their paths. Those that were due stay so, in case the position is not kept.
   *
   * @param anew those of which all rows are to be taken, whatever an earlier run has done
   */
  void expect(Map<String, String> listed, Set<String> anew) {
    try {
      // In this order, no crash leaves a new receipt beside word of an old load.
      if (!pending.isEmpty()) {
        save();
        for (PendingLoad load : pending) {
          load.names.removeAll(anew);
          load.save();
        }
        pending.removeIf(load -> load.names.isEmpty());
      }
      taken.keySet().removeAll(anew);
      listed.forEach(
          (path, name) -> {
            add(keyOf(path), name);
            listedNow.add(name);
            if (taken.containsKey(name)) {
              takenEarlier.put(name, Set.copyOf(takersOf(name)));
              earlierTakers.addAll(takersOf(name));
            }
          });
      save();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void save() throws IOException {
    List<String> lines = new ArrayList<>();
    due.forEach(
        (name, key) -> {
          String line = key + after(List.of(name));
          lines.add(line);
          takersOf(name).forEach(taker -> lines.add(line + after(taker)));
        });
    write(file, lines);
  }

  PendingLoad announce(PendingLoad.Commit commit, List<String> taker, Set<String> files) {
    PendingLoad load = new PendingLoad(file, commit, taker, files);
    load.underWay = true;
    try {
      load.save();
    } catch (IOException e) {
      throw failure(e);
    }
    pending.add(load);
    return load;
  }

  /** Puts in doubt the files that an action has loaded in an earlier run, if there are any. */
  Optional<PendingLoad> doubt(List<String> action) {
    Set<String> files = new TreeSet<>(takenEarlier.keySet());
    files.removeIf(name -> !takersOf(name).contains(action) || !hadEarlier(action, name));
    if (files.isEmpty()) {
      return Optional.empty();
    }
    PendingLoad load = announce(PendingLoad.Commit.unmarked(PendingLoad.EMPTIED), action, files);
    load.underWay = false;
    for (String name : files) {
      takersOf(name).remove(action);
      takenEarlier.put(name, Set.copyOf(takersOf(name)));
    }
    taken.values().removeIf(Set::isEmpty);
    try {
      save();
    } catch (IOException e) {
      throw failure(e);
    }
    return Optional.of(load);
  }

  /** Hears the outcome of a load, if it is one of these files. */
  void settle(PendingLoad load, boolean arrived) {
    if (pending.contains(load)) {
      if (arrived) {
        sign(load.names(), load.taker);
      }
      pending.remove(load);
      try {
        Files.deleteIfExists(load.file);
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }

  /** Notes that some files are loaded, all at once: by an action, or with none by all. */
  void sign(Set<String> files, List<String> taker) {
    StringBuilder lines = new StringBuilder();
    for (String name : files) {
      String key = due.get(name);
      if (key != null && !takersOf(name).contains(taker)) {
        note(name, taker);
        lines.append(key).append(taker.isEmpty() ? "" : after(List.of(name)) + after(taker));
        lines.append('\n');
      }
    }
    try {
      if (!lines.isEmpty()) {
        Files.writeString(file, lines, StandardOpenOption.APPEND);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    pending.stream()
        .filter(load -> taker.isEmpty() || load.taker.equals(taker))
        .forEach(load -> load.names.removeAll(files));
  }

  /**
   * Signs those for which no action still waits. A file in doubt stays due, since it may only have
   * been missing from this listing.
   */
  void signAll() {
    Set<String> left = new HashSet<>();
    List.copyOf(awaited.keySet()).forEach(action -> left.addAll(release(action)));
    try {
      taken.keySet().removeIf(name -> listedNow.contains(name) && !left.contains(name));
      left.addAll(inDoubt());
      due.keySet().retainAll(left);
      if (due.isEmpty()) {
        Files.deleteIfExists(file);
      } else {
        save();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private Failure failure(IOException cause) {
    return new Failure(
        "cannot keep track of new files in " + file + ": " + FileProblem.reason(cause), cause);
  }
}
