package dev.millrace.engine.cursor;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import java.math.BigDecimal;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One row for each of the highest numbers that a cursor has had. They tell a source that has lost
 * its last rows from one that has started to count again.
 */
final class NewestRows {
  private static final int MOST = 100;

  private final RowHasher hasher;
  private final List<Long> before;
  private final NavigableMap<BigDecimal, Long> now = new TreeMap<>();

  NewestRows(List<Field> fields, List<Long> before) {
    hasher = new RowHasher(fields, fields.stream().map(Field::name).toList());
    this.before = before;
  }

  void add(BigDecimal rank, Batch batch, int row) {
    if (now.size() < MOST || rank.compareTo(now.firstKey()) > 0) {
      now.computeIfAbsent(rank, absent -> hasher.hash(batch, row));
      if (now.size() > MOST) {
        now.pollFirstEntry();
      }
    }
  }

  boolean had(Batch batch, int row) {
    return before.contains(hasher.hash(batch, row));
  }

  List<Long> hashes() {
    return Stream.concat(now.descendingMap().values().stream(), before.stream())
        .distinct()
        .limit(MOST)
        .toList();
  }
}
