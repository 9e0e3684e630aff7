package dev.millrace.engine.file;

import dev.millrace.api.call.Call;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Argument;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Follows the new files that listings hand to the workflows of a run, until they are loaded. */
public final class HandedFiles {
  private final Map<Path, Receipts> open = new HashMap<>();
  private int workflows;
  private boolean callFailed;

  public synchronized void workflowStarts() {
    workflows++;
  }

  /** Once the outermost has succeeded, it has done all that it is meant to with every file. */
  public synchronized void workflowEnds(boolean succeeded) {
    if (--workflows == 0) {
      for (Receipts receipts : open.values()) {
        if (succeeded && !callFailed) {
          receipts.signAll();
        }
      }
      open.clear();
      callFailed = false;
    }
  }

  synchronized void follow(Receipts receipts) {
    open.put(receipts.file, receipts);
  }

  public synchronized boolean isEmpty() {
    return open.isEmpty();
  }

  /** Hears that a called file has failed, which a handler may hide from the workflow's outcome. */
  public synchronized void callFailed() {
    callFailed |= !open.isEmpty();
  }

  /**
   * Hears that a called file has loaded what it was given.
   *
   * @param mostRows with more, it has only been told about files
   */
  public synchronized void loadedBy(Call call, long mostRows) {
    filesOf(call, mostRows).forEach(Receipts::sign);
  }

  /** Returns the lasting names of the files that a call is given, and that are not yet loaded. */
  public synchronized Set<String> givenTo(Call call, long mostRows) {
    Set<String> names = new HashSet<>();
    filesOf(call, mostRows).values().forEach(names::addAll);
    return names;
  }

  /** Returns the earlier loads of a call's files whose outcome nobody has noted. */
  public synchronized List<PendingLoad> doubtsAbout(Call call, long mostRows) {
    List<PendingLoad> doubts = new ArrayList<>();
    filesOf(call, mostRows)
        .forEach(
            (receipts, names) ->
                receipts.pending().stream()
                    .filter(load -> !load.underWay && !Collections.disjoint(load.names, names))
                    .forEach(doubts::add));
    return doubts;
  }

  /**
   * Leaves word that a call is about to commit its files. Each must then be settled or given up.
   */
  public synchronized List<PendingLoad> announce(
      Call call, long mostRows, PendingLoad.Commit commit) {
    List<PendingLoad> loads = new ArrayList<>();
    filesOf(call, mostRows)
        .forEach((receipts, names) -> loads.add(receipts.announce(commit, names)));
    return loads;
  }

  /** Hears whether the rows of a load have arrived. */
  public synchronized void settle(PendingLoad load, boolean arrived) {
    open.values().forEach(receipts -> receipts.settle(load, arrived));
  }

  /** Hears that a call has ended with its outcome unknown. */
  public void giveUp(PendingLoad load) {
    load.underWay = false;
  }

  private Map<Receipts, Set<String>> filesOf(Call call, long mostRows) {
    Map<Receipts, Set<String>> files = new HashMap<>();
    find(
        call.arguments().values().stream()
            .filter(value -> !value.inherited())
            .map(Argument::text)
            .toList(),
        files);
    RowSet rows = call.rows();
    try {
      if (rows != null && !hasMoreThan(mostRows, rows.read())) {
        RowSet.Reader reader = rows.read();
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          batch.columns().forEach(column -> find(textsOf(column), files));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }

  private void find(List<String> paths, Map<Receipts, Set<String>> files) {
    for (Receipts receipts : open.values()) {
      for (String name : receipts.dueAmong(paths)) {
        files.computeIfAbsent(receipts, absent -> new TreeSet<>()).add(name);
      }
    }
  }

  private static boolean hasMoreThan(long most, RowSet.Reader rows) throws IOException {
    long count = 0;
    for (Batch batch = rows.next(); batch != null && count <= most; batch = rows.next()) {
      count += batch.size();
    }
    return count > most;
  }

  private static List<String> textsOf(Column column) {
    List<String> texts = new ArrayList<>();
    for (int row = 0; column.type() == Type.TEXT && row < column.size(); row++) {
      if (column.get(row) instanceof String text) {
        texts.add(text);
      }
    }
    return texts;
  }
}
