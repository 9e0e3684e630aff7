package dev.millrace.engine.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/**
 * Word, left beside the receipts, that a call is about to commit the rows of some listed files. A
 * run that finds it cannot go by the receipts alone.
 *
 * <p>After its version, the file has a line for the loader and its action, one for the proof, and
 * one for each lasting name.
 */
public final class PendingLoad {
  static final String PENDING = ".pending";

  /** What the user renames it to, to say that the rows have arrived. */
  static final String ARRIVED = ".loaded";

  /** The loader of a call whose commits no marker can join. */
  public static final String UNMARKED = "unmarked";

  /** That of a workflow which has failed after some work, and of which a retry can do the rest. */
  public static final String UNFINISHED = "unfinished";

  /** That of one which has succeeded after some work, and has passed the rest by. */
  static final String PARTIAL = "partial";

  /** That of one whose rows may have been only in a table that has been emptied since. */
  static final String EMPTIED = "emptied";

  /** What a marker in the call's databases can tell of its outcome. */
  public enum Proof {
    NONE,
    /** Without it, nothing has committed. With it, other outputs may still lack the rows. */
    ABSENCE,
    WHOLE
  }

  /**
   * Who commits.
   *
   * @param marker the id of its marker, which no other commit has
   * @param loader is equal for the calls that would load a file in the same way
   */
  public record Commit(String marker, String loader, Proof proof) {
    /** Returns one that leaves no marker. */
    public static Commit unmarked(String loader) {
      return new Commit("load-" + UUID.randomUUID(), loader, Proof.NONE);
    }
  }

  final Path file;
  final Set<String> names;
  private final Commit commit;

  /** The action for which its files are done if they have arrived; with none, they are for all. */
  final List<String> taker;

  /** Whether its call has not ended, so that its outcome will be known. */
  volatile boolean underWay;

  PendingLoad(Path receipts, Commit commit, List<String> taker, Set<String> names) {
    this(
        receipts.resolveSibling(prefix(receipts) + commit.marker() + PENDING),
        names,
        commit,
        taker);
  }

  private PendingLoad(Path file, Set<String> names, Commit commit, List<String> taker) {
    this.taker = taker;
    this.file = file;
    this.names = names;
    this.commit = commit;
  }

  private static String prefix(Path receipts) {
    return receipts.getFileName() + ".";
  }

  static List<PendingLoad> allBeside(Path receipts) throws IOException {
    List<PendingLoad> all = new ArrayList<>();
    String[] names = receipts.resolveSibling("").toFile().list();
    for (String name : names == null ? new String[0] : names) {
      if (name.startsWith(prefix(receipts)) && (name.endsWith(PENDING) || name.endsWith(ARRIVED))) {
        String marker = name.substring(prefix(receipts).length()).replaceFirst("\\.\\w+$", "");
        all.add(read(receipts.resolveSibling(name), marker));
      }
    }
    return all;
  }

  private static PendingLoad read(Path file, String marker) throws IOException {
    List<String> lines = Receipts.linesOf(file);
    try {
      Set<String> names = new TreeSet<>();
      lines.subList(2, lines.size()).forEach(line -> names.add(URLDecoder.decode(line, UTF_8)));
      List<String> who = Receipts.wordsOf(lines.get(0));
      Commit commit = new Commit(marker, who.get(0), Proof.valueOf(lines.get(1)));
      return new PendingLoad(file, names, commit, who.subList(1, who.size()));
    } catch (IllegalArgumentException e) {
      throw new IOException(file.getFileName() + " is broken", e);
    }
  }

  /** Writes it, or deletes it if no name is left. */
  void save() throws IOException {
    if (names.isEmpty()) {
      Files.deleteIfExists(file);
      return;
    }
    List<String> lines =
        new ArrayList<>(List.of(commit.loader() + Receipts.after(taker), commit.proof().name()));
    names.forEach(name -> lines.add(URLEncoder.encode(name, UTF_8)));
    Receipts.write(file, lines);
  }

  boolean hasArrived() {
    return file.toString().endsWith(ARRIVED);
  }

  public Commit commit() {
    return commit;
  }

  /** Returns the lasting names of its files. */
  public Set<String> names() {
    return Set.copyOf(names);
  }

  /** Returns what to tell a user, who alone can know its outcome. */
  public String question() {
    String doubt =
        switch (commit.loader()) {
          case PARTIAL -> " only in part, since an action was passed by or its failure forgiven";
          case EMPTIED ->
              " and then stopped, and a table has been emptied since. The rows are lost if they were only staged there. But they may have gone further";
          default -> "";
        };
    return "an earlier run %s %s%s%s, and this one could add the same rows again. If all the rows have arrived, rename %s to end in %s in place of %s; if not, take out any that have, and delete it%s"
        .formatted(
            doubt.isEmpty() ? "ended while it was loading" : "has loaded",
            names.iterator().next(),
            names.size() > 1 ? " and " + (names.size() - 1) + " more" : "",
            doubt,
            file,
            ARRIVED,
            PENDING,
            commit.loader().equals(UNFINISHED)
                ? ". Or go on from where that run failed, with the --resume that it printed"
                : "");
  }
}
