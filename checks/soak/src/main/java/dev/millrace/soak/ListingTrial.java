package dev.millrace.soak;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.metrics.Result;
import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Has {@code for-each} actions append each new file of a listing to their tables, in processes that
 * get {@code kill -9}. A table must always hold whole files, each once.
 */
final class ListingTrial implements Trial {
  private static final int PROCESSES = 3;
  private static final int MOST_FILES = 5;
  private static final String LISTING =
      """
      transforms:
        files: {type: list-files, with: {files: "in/*.csv", incremental: true}}
        hand on: {type: rows-output, from: files}
      """;
  private static final String LOADER =
      """
      parameters: {PATH: null, TABLE: null}
      transforms:
        read: {type: csv-input, with: {file: "${PATH}", fields: {batch: integer, id: integer}}}
        load: {type: table-output, from: read, with: {%s, table: "${TABLE}", create: true}}
      """;

  private final Installation installation;
  private final Engine engine;
  private final Dice dice;
  private final Product to;
  private final List<String> tables;

  /** For each file, its number, its count of rows and that of their ids. */
  private final Set<String> given = new HashSet<>();

  /** The same, by table. */
  private final Map<String, List<String>> loaded = new HashMap<>();

  private final Set<String> seen = new TreeSet<>();

  ListingTrial(Installation installation, Engine engine, Dice dice) {
    this.engine = engine;
    this.installation = installation;
    this.dice = dice;
    to = dice.pick(Stream.of(Product.values()).filter(Product::isThere).toList());
    tables = dice.oneIn(2) ? List.of("one") : List.of("one", "two");
  }

  @Override
  public String yaml() {
    StringBuilder yaml = new StringBuilder("actions:\n");
    yaml.append("  list: {type: pipeline, with: {file: new.yaml}}\n");
    for (String table : tables) {
      yaml.append(
          "  %1$s: {type: for-each, with: {rows: list, file: load.yaml, parameters: {TABLE: %1$s}}}\n"
              .formatted(table));
    }
    return yaml.toString();
  }

  @Override
  public String conditions() {
    return "files to " + to;
  }

  @Override
  public Outcome run(Path folder) throws IOException, InterruptedException {
    try (TestDatabase target = to.create(folder)) {
      Files.createDirectory(folder.resolve("in"));
      Files.writeString(folder.resolve("new.yaml"), LISTING);
      Files.writeString(folder.resolve("load.yaml"), LOADER.formatted(target.settings()));
      Files.writeString(folder.resolve("w.yaml"), yaml());
      boolean struck = false;
      for (int process = 0; process < PROCESSES; process++) {
        int before = count();
        boolean killed = runAndKill(folder, addFiles(folder));
        check(target, !killed);
        if (killed) {
          seen.add(
              "killed with %s of its files loaded"
                  .formatted(hasAll() ? "all" : count() == before ? "none" : "some"));
          if (!pendingIn(folder).isEmpty()) {
            seen.add("killed with a commit in doubt");
          }
        }
        struck |= killed;
      }
      addFiles(folder);
      Result last = engine.open(folder.resolve("w.yaml"), new Options().memory(32 << 20)).run();
      Broken.unless(last.succeeded(), "the run after the kills failed: " + last.failure());
      check(target, true);
      seen.add("into " + to);
      return new Outcome(struck, true, false, seen);
    }
  }

  private boolean hasAll() {
    return count() == given.size() * tables.size();
  }

  private int count() {
    return loaded.values().stream().mapToInt(List::size).sum();
  }

  /** Returns how many. Their names fall anywhere among the earlier ones. */
  private int addFiles(Path folder) throws IOException {
    int files = 1 + dice.below(MOST_FILES);
    for (int file = 0; file < files; file++) {
      int batch = given.size();
      int rows = dice.magnitude(3000);
      StringBuilder text = new StringBuilder("batch,id\n");
      for (int id = 0; id < rows; id++) {
        text.append(batch).append(',').append(id).append('\n');
      }
      Files.writeString(folder.resolve("in/" + dice.below(10) + "-" + batch + ".csv"), text);
      given.add(batch + ":" + rows + ":" + rows);
    }
    return files;
  }

  /**
   * Returns whether the kill came before the end. A commit takes a small part of a run, so most
   * kills are aimed at one.
   */
  private boolean runAndKill(Path folder, int files) throws IOException, InterruptedException {
    int commits = dice.oneIn(3) ? 0 : 1 + dice.below(files * tables.size());
    int microseconds = commits == 0 ? dice.below(800_000) : dice.magnitude(50_000);
    Set<String> earlier = pendingIn(folder);
    Set<String> announced = new HashSet<>();
    Installation.Cue cue =
        () -> {
          announced.addAll(pendingIn(folder));
          announced.removeAll(earlier);
          return announced.size() >= commits
              && Installation.messagesIn(folder).contains("new.positions");
        };
    return installation.runAndKill(folder, "w.yaml", cue, () -> {}, microseconds);
  }

  private static Set<String> pendingIn(Path folder) {
    String[] all = folder.resolve("new.positions").toFile().list();
    Set<String> names = new HashSet<>(all == null ? List.of() : List.of(all));
    names.removeIf(name -> !name.endsWith(".pending"));
    return names;
  }

  private void check(TestDatabase target, boolean succeeded) {
    for (String table : tables) {
      List<String> before = loaded.getOrDefault(table, List.of());
      List<String> files;
      try {
        files =
            target.query(
                "select concat(batch, ':', count(*), ':', count(distinct id)) from %s group by batch"
                    .formatted(table));
      } catch (IllegalStateException e) {
        Broken.unless(before.isEmpty(), table + " cannot be read: " + e.getMessage());
        continue;
      }
      Broken.unless(
          given.containsAll(files) && files.containsAll(before),
          "%s had %s, and now has %s of %s".formatted(table, before, files, given));
      loaded.put(table, files);
    }
    Broken.unless(
        !succeeded || hasAll(), "a run has succeeded with only " + loaded + " of " + given);
  }
}
