package dev.millrace.soak;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.metrics.Report;
import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Appends a changing table's new rows to another, in processes that get {@code kill -9}. The target
 * must always hold just the rows that the source had been given at some moment, each once.
 */
final class IncrementalTrial implements Trial {
  private static final int PROCESSES = 3;
  private static final int LOOK_BACK = 5;
  private static final int MOST_MILLISECONDS = 600;
  private static final LocalDateTime FIRST_TIME = LocalDateTime.of(2020, 1, 1, 0, 0);

  private final Installation installation;
  private final Engine engine;
  private final Dice dice;
  private final Product from;
  private final Product to;
  private final boolean byTime;
  private final boolean looksBack;

  /** The ids of all the rows that the source has been given. A row may be there twice. */
  private final List<Integer> given = new ArrayList<>();

  /** How many it had been given after each change. */
  private final Set<Integer> moments = new TreeSet<>(Set.of(0));

  private final Set<String> seen = new TreeSet<>();
  private int clock = LOOK_BACK;
  private int loaded;
  private String lastRow = "";

  IncrementalTrial(Installation installation, Engine engine, Dice dice) {
    this.installation = installation;
    this.engine = engine;
    this.dice = dice;
    List<Product> products = Stream.of(Product.values()).filter(Product::isThere).toList();
    from = dice.pick(products);
    to = dice.pick(products);
    byTime = dice.oneIn(2);
    looksBack = dice.oneIn(2);
  }

  @Override
  public String yaml() {
    return yaml("connection: " + from, "connection: " + to);
  }

  private String yaml(String source, String target) {
    return """
        transforms:
          read: {type: table-input, with: {%s, table: src, incremental: {cursor: c, look-back: %s}}}
          load: {type: table-output, from: read, with: {%s, table: dst, create: true}}
        """
        .formatted(source, looksBack ? LOOK_BACK + (byTime ? "s" : "") : "0", target);
  }

  @Override
  public String conditions() {
    return from + " to " + to;
  }

  @Override
  public Outcome run(Path folder) throws IOException, InterruptedException {
    try (TestDatabase source = from.create(Files.createDirectory(folder.resolve("source")));
        TestDatabase target = to.create(folder)) {
      String time = from == Product.MARIADB ? "datetime" : "timestamp";
      source.execute("create table src (id integer, c %s)".formatted(byTime ? time : "bigint"));
      Path file =
          Files.writeString(folder.resolve("p.yaml"), yaml(source.settings(), target.settings()));
      boolean struck = false;
      for (int process = 0; process < PROCESSES; process++) {
        change(source);
        int before = loaded;
        boolean killed = runAndKill(folder, source);
        check(target);
        if (killed) {
          seen.add(loaded == before ? "killed before a commit" : "killed after a commit");
        }
        Broken.unless(killed || loaded > before, "a run has succeeded and loaded nothing");
        struck |= killed;
      }
      Report last = LibraryTrial.end(engine.plan(file, new Options().memory(32 << 20)).start());
      Broken.unless(last.succeeded(), "the run after the kills failed: " + last.failure());
      check(target);
      Broken.unless(loaded == given.size(), "only " + loaded + " rows of " + given.size());
      seen.add("into " + to);
      return new Outcome(struck, true, false, seen);
    }
  }

  /** Adds rows that are new, tied with the last, late, without a cursor, or wholly repeated. */
  private void change(TestDatabase source) {
    StringJoiner rows = new StringJoiner(", ", "insert into src values ", "");
    int start = clock;
    for (int left = 1 + dice.magnitude(5000); left > 0; left--) {
      if (lastRow.isEmpty() || !dice.oneIn(10)) {
        clock += dice.oneIn(50) ? 1 : 0;
        int at = looksBack && dice.oneIn(10) ? start - dice.below(LOOK_BACK + 1) : clock;
        // A late row is within the look-back of every run that may have missed it.
        lastRow = "(%s, %s)".formatted(given.size(), dice.oneIn(100) ? "null" : literal(at));
        given.add(given.size());
      } else {
        given.add(given.get(given.size() - 1));
      }
      rows.add(lastRow);
    }
    // The next change may start with this row again, which must not be late by then.
    lastRow = "(%s, %s)".formatted(given.size(), literal(clock));
    given.add(given.size());
    source.execute(rows.add(lastRow).toString(), "delete from src where id < " + loaded / 2);
    moments.add(given.size());
  }

  private String literal(int at) {
    return byTime ? "'" + FIRST_TIME.plusSeconds(at) + "'" : String.valueOf(at);
  }

  /** Returns whether the kill came before the end. */
  private boolean runAndKill(Path folder, TestDatabase source)
      throws IOException, InterruptedException {
    return installation.runAndKill(
        folder,
        "p.yaml",
        () -> Installation.messagesIn(folder).contains("millrace_positions"),
        () -> {
          // SQLite's writer would have to wait for the reader.
          if (from != Product.SQLITE) {
            change(source);
          }
        },
        1000 * dice.below(MOST_MILLISECONDS));
  }

  private void check(TestDatabase target) {
    List<Integer> ids;
    try {
      ids = target.query("select id from dst order by id").stream().map(Integer::valueOf).toList();
    } catch (IllegalStateException e) {
      Broken.unless(loaded == 0, "the table cannot be read: " + e.getMessage());
      return;
    }
    Broken.unless(
        ids.size() >= loaded
            && moments.contains(ids.size())
            && ids.equals(given.subList(0, ids.size())),
        "the target's %s rows are not the source's of any moment %s"
            .formatted(ids.size(), moments));
    loaded = ids.size();
  }
}
