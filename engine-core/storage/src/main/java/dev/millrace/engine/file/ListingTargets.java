package dev.millrace.engine.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.incremental.PositionStore;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.slf4j.LoggerFactory;

/**
 * Where the files of a listing have gone. Its position cannot be kept with their rows, so this
 * tells whether it still speaks for the same workflow and tables.
 *
 * <p>After its version, the file has a line for the workflow, and up to three for each table.
 */
final class ListingTargets {
  private static final String WORKFLOW = "workflow ";
  private static final String TABLE = "table ";
  private static final String FILLED = "filled ";
  private static final String STAMP = "stamp ";
  private static final String STAGING = "staging ";

  private final Path file;

  /** What the user renames it to, to go on in spite of a change. */
  private final Path accepted;

  private final String workflow;
  private final Map<String, PositionStore> tables = new TreeMap<>();
  private final Set<String> staging = new HashSet<>();

  /** The tables that the last run left with rows. */
  private final List<PositionStore> filled = new ArrayList<>();

  /** Takes the folder from which a database's file keeps its name when the project moves. */
  ListingTargets(Path receipts, CallSite listing, Path root) {
    String id = String.valueOf(receipts.getFileName()).replaceFirst("\\.\\w+$", "");
    file = receipts.resolveSibling(id + ".targets");
    accepted = receipts.resolveSibling(id + ".accepted");
    workflow = listing.workflow();
    for (var some : listing.tables()) {
      for (PositionStore table : some.get()) {
        String place =
            table
                .place()
                .replace(OwnOutputs.real(root).toString(), "")
                .replace(root.toString(), "");
        tables.put(URLEncoder.encode(table.table() + " by " + place, UTF_8), table);
      }
    }
  }

  /**
   * Notes them, before any file is loaded.
   *
   * @param skipsFiles whether the position has files that will not be given again
   * @throws Failure if some target may lack the rows of those
   */
  void open(boolean skipsFiles) throws IOException {
    boolean isAccepted = Files.exists(accepted);
    Path last = isAccepted ? accepted : file;
    if (Files.exists(last)) {
      List<String> changes = changesSince(Receipts.linesOf(last), isAccepted);
      if (skipsFiles && !isAccepted && !changes.isEmpty()) {
        throw new Failure(
            "it gives only the files that no earlier run has loaded, but %s. To go on without the earlier files, rename %s to end in .accepted in place of .targets. To load them all again, empty what is appended to, and run `millrace state` on the listing's pipeline with --reset. To keep several targets up to date, give each a position of its own: pass that pipeline a parameter in which they differ, and name it at the top of the file, as in `state: ${TARGET}.yaml`"
                .formatted(String.join("; and ", changes), file));
      }
    }
    save();
    Files.deleteIfExists(accepted);
  }

  private List<String> changesSince(List<String> then, boolean isAccepted) {
    List<String> changes = new ArrayList<>();
    if (!then.contains(WORKFLOW + URLEncoder.encode(workflow, UTF_8))) {
      changes.add("those were loaded by another workflow than " + workflow);
    }
    tables.forEach(
        (key, table) -> {
          if (!isAccepted && then.contains(FILLED + key)) {
            filled.add(table);
          }
          if (then.contains(STAGING + key)) {
            staging.add(key);
          } else if (!then.contains(TABLE + key)) {
            changes.add(
                (table.table().isEmpty()
                        ? "the database of some SQL"
                        : "the table " + table.table())
                    + " was not among the targets then, or was in another database");
          } else if (then.contains(FILLED + key) && !table.hasRows()) {
            changes.add("the table %s has been dropped or emptied".formatted(table.table()));
            if (isAccepted) {
              staging.add(key);
            }
          } else if (then.stream().anyMatch(line -> line.startsWith(STAMP + key + " "))
              && !then.contains(STAMP + key + " " + table.lastStamp().orElse(""))) {
            changes.add("the table %s has been dropped and made anew".formatted(table.table()));
          }
        });
    return changes;
  }

  /** Returns whether a table that the last run left with rows has none now. */
  boolean hasEmptiedTable() {
    return filled.stream().anyMatch(table -> !table.hasRows());
  }

  private void save() throws IOException {
    List<String> lines = new ArrayList<>(List.of(WORKFLOW + URLEncoder.encode(workflow, UTF_8)));
    tables.forEach(
        (key, table) -> {
          lines.add((staging.contains(key) ? STAGING : TABLE) + key);
          if (table.hasRows()) {
            lines.add(FILLED + key);
            table.lastStamp().ifPresent(stamp -> lines.add(STAMP + key + " " + stamp));
          }
        });
    Receipts.write(file, lines);
  }

  /** Notes which tables the workflow has left with rows. Its outcome stands if that fails. */
  void close() {
    try {
      save();
    } catch (IOException | Failure e) {
      LoggerFactory.getLogger(ListingTargets.class).debug("{} is left as it was", file, e);
    }
  }
}
