package dev.millrace.profile;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import dev.millrace.api.data.Column;
import dev.millrace.api.profile.ColumnProfile.Frequency;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Counts values by their 64-bit hashes: exactly, until there are more than fit. From then on it
 * forgets the rarer half whenever it is full, as in lossy counting, and a sketch estimates how many
 * there are. It keeps the text of only the commonest.
 */
final class ValueCounts {
  private static final class Leader {
    final long hash;
    final String label;
    long count;

    Leader(long hash, String label, long count) {
      this.hash = hash;
      this.label = label;
      this.count = count;
    }
  }

  private int capacity;
  private final int wanted;
  private final List<Leader> leaders = new ArrayList<>();

  /** What a value's count must pass for it to lead. */
  private long leastOfLeaders;

  // An open hash table. A count is since the value was last taken in, and is 0 in a free slot.
  private long[] hashes = new long[4];
  private long[] counts = new long[4];

  /** How often each value may have occurred before that. Empty until something is forgotten. */
  private long[] missed = {};

  private int size;

  /** No value that is not in the table has occurred more often. */
  private long floor;

  private @Nullable UltraLogLog sketch;

  /** With a sketch, how many values there surely are. */
  private int leastDistinct;

  ValueCounts(int capacity, int wanted) {
    this.capacity = capacity;
    this.wanted = wanted;
  }

  /** Changes how many values fit. */
  void limit(int values) {
    capacity = values;
    while (size > capacity) {
      forgetRarerHalf();
    }
    if (hashes.length > mostSlots()) {
      rebuild(mostSlots());
    }
  }

  /** Counts a row's value, and returns false if it has surely been seen before. */
  boolean add(long hash, Column column, int row) {
    int slot = slotOf(hash);
    boolean absent = counts[slot] == 0;
    if (absent) {
      slot = admit(hash, slot);
    }
    long count = ++counts[slot];
    if (count > leastOfLeaders && wanted > 0) {
      lead(hash, count, column, row);
    }
    return absent;
  }

  private int slotOf(long hash) {
    int slot = (int) (((hash >>> 32) * hashes.length) >>> 32);
    while (counts[slot] != 0 && hashes[slot] != hash) {
      slot = slot + 1 == hashes.length ? 0 : slot + 1;
    }
    return slot;
  }

  private int admit(long hash, int free) {
    int slot = free;
    if (size == capacity) {
      forgetRarerHalf();
      slot = slotOf(hash);
    } else if (size >= hashes.length * 2 / 3 && hashes.length < mostSlots()) {
      rebuild(Math.min(2 * hashes.length, mostSlots()));
      slot = slotOf(hash);
    }
    size++;
    hashes[slot] = hash;
    if (sketch != null) {
      sketch.add(hash);
      missed[slot] = floor;
    }
    return slot;
  }

  /** Keeps each array under a megabyte, from which a small heap rounds up to the next. */
  private int mostSlots() {
    return capacity + capacity * 3 / 10;
  }

  private void forgetRarerHalf() {
    if (sketch == null) {
      UltraLogLog started = UltraLogLog.create(capacity >= 2000 ? 14 : capacity >= 200 ? 11 : 8);
      IntStream.range(0, counts.length)
          .filter(i -> counts[i] > 0)
          .forEach(i -> started.add(hashes[i]));
      sketch = started;
      leastDistinct = capacity + 1;
      missed = new long[counts.length];
    }
    long[] most = new long[size];
    for (int slot = 0, at = 0; slot < counts.length; slot++) {
      if (counts[slot] > 0) {
        most[at++] = counts[slot] + missed[slot];
      }
    }
    Arrays.sort(most);
    floor = most[size / 2];
    rebuild(hashes.length);
  }

  /** Moves the values that may have occurred more often than the floor into a new table. */
  private void rebuild(int slots) {
    long[] oldHashes = hashes;
    long[] oldCounts = counts;
    long[] oldMissed = missed;
    hashes = new long[slots];
    counts = new long[slots];
    missed = new long[sketch == null ? 0 : slots];
    size = 0;
    for (int old = 0; old < oldCounts.length; old++) {
      long before = sketch == null ? 0 : oldMissed[old];
      if (oldCounts[old] + before > floor) {
        int slot = slotOf(oldHashes[old]);
        hashes[slot] = oldHashes[old];
        counts[slot] = oldCounts[old];
        if (before > 0) {
          missed[slot] = before;
        }
        size++;
      }
    }
  }

  /** The leaders stay in order, and of two with one count the first to reach it comes first. */
  private void lead(long hash, long count, Column column, int row) {
    int at = 0;
    while (at < leaders.size() && leaders.get(at).hash != hash) {
      at++;
    }
    if (at == leaders.size()) {
      if (at == wanted) {
        leaders.remove(--at);
      }
      leaders.add(new Leader(hash, Labels.of(column, row), count));
    }
    Leader leader = leaders.get(at);
    leader.count = Math.max(leader.count, count);
    for (; at > 0 && leaders.get(at - 1).count < leader.count; at--) {
      Collections.swap(leaders, at, at - 1);
    }
    leastOfLeaders = leaders.size() < wanted ? 0 : leaders.get(wanted - 1).count;
  }

  boolean isExact() {
    return sketch == null;
  }

  long distinct() {
    return sketch == null
        ? size
        : Math.max(leastDistinct, Math.round(sketch.getDistinctCountEstimate()));
  }

  /** Returns those that are commoner than any that it has forgotten. One row makes none common. */
  List<Frequency> commonest() {
    long least = isExact() && size <= wanted ? 0 : Math.max(1, floor);
    List<Frequency> commonest = new ArrayList<>();
    for (Leader leader : leaders) {
      if (leader.count > least) {
        long before = isExact() ? 0 : missed[slotOf(leader.hash)];
        commonest.add(new Frequency(leader.label, leader.count, leader.count + before));
      }
    }
    return commonest;
  }
}
