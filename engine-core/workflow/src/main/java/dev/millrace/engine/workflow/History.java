package dev.millrace.engine.workflow;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Keeps the first few of each kind of thing, and the latest, so that a long loop takes no more
 * room.
 */
final class History<T> {
  private static final int MOST_OF_A_KIND = 100;

  private final SortedMap<Long, T> kept = new TreeMap<>();
  private final Map<String, Long> counts = new HashMap<>();
  private final Map<String, Long> latest = new HashMap<>();
  private long added;

  synchronized void add(String kind, T item) {
    kept.put(added, item);
    if (counts.merge(kind, 1L, Long::sum) > MOST_OF_A_KIND) {
      Long before = latest.put(kind, added);
      if (before != null) {
        kept.remove(before);
      }
    }
    added++;
  }

  /** Counts things that have been left out elsewhere. */
  synchronized void addOmitted(long count) {
    added += count;
  }

  synchronized List<T> items() {
    return List.copyOf(kept.values());
  }

  synchronized long omitted() {
    return added - kept.size();
  }
}
