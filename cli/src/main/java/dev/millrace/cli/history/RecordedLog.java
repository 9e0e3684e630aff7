package dev.millrace.cli.history;

import dev.millrace.engine.metrics.Json;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** The start and the end of a run's log, for its record. Any thread may add to it. */
public final class RecordedLog {
  private static final int FIRST_CHARACTERS = 16 << 10;
  private static final int LAST_CHARACTERS = 48 << 10;
  private static final int LONGEST_MESSAGE = 4000;

  /** What an entry takes beside its message. */
  private static final int OVERHEAD = 64;

  private record Entry(long millis, String level, String message) {
    int size() {
      return message.length() + OVERHEAD;
    }
  }

  private final List<Entry> first = new ArrayList<>();
  private final Deque<Entry> last = new ArrayDeque<>();
  private int firstSize;
  private int lastSize;
  private long added;
  private long recorded;

  /** Takes {@code debug}, {@code info}, {@code warn} or {@code error}, and a message. */
  public synchronized void add(String level, String message) {
    // Longer than it is recorded, so that no cut leaves half a secret before it is masked.
    Entry entry =
        new Entry(System.currentTimeMillis(), level, RecordText.cut(message, 2 * LONGEST_MESSAGE));
    added++;
    if (firstSize < FIRST_CHARACTERS) {
      first.add(entry);
      firstSize += entry.size();
      return;
    }
    last.add(entry);
    lastSize += entry.size();
    while (lastSize > LAST_CHARACTERS) {
      lastSize -= last.remove().size();
    }
  }

  synchronized boolean hasNews() {
    return added > recorded;
  }

  /** Returns the entries. The one that follows a gap says how many are {@code omitted} there. */
  List<Object> tree(RecordMask mask) {
    List<Entry> entries;
    int gap;
    long omitted;
    // The mask takes other locks, and the run should not wait for it.
    synchronized (this) {
      entries = new ArrayList<>(first);
      entries.addAll(last);
      gap = first.size();
      omitted = added - entries.size();
      recorded = added;
    }
    List<Object> tree = new ArrayList<>();
    for (Entry entry : entries) {
      Map<String, Object> json =
          Json.object(
              "time", RecordText.time(Instant.ofEpochMilli(entry.millis())),
              "level", entry.level(),
              "message", RecordText.cut(mask.logged(entry.message()), LONGEST_MESSAGE));
      if (tree.size() == gap && omitted > 0) {
        json.put("omitted", omitted);
      }
      tree.add(json);
    }
    return tree;
  }
}
