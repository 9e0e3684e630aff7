package dev.millrace.engine.cursor;

import static dev.millrace.engine.cursor.CursorScale.compare;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.incremental.CursorFilter;
import dev.millrace.api.incremental.CursorValues;
import dev.millrace.api.incremental.Position;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Follows the highest value of a cursor through a run, and takes the rows from its bound up. */
final class NewRowFilter implements CursorFilter {
  private static final int MOST_REMEMBERED = 20_000_000;

  /** A look-back that the user has not asked for is cut to so many rows. */
  private static final int MOST_UNASKED = 1_000_000;

  private static final int MOST_MISSING = 100_000;

  private final FieldCursor cursor;
  private final CursorOrder order;
  private final @Nullable Context context;
  private final @Nullable Position last;
  private final boolean setByUser;
  private final RowMemory memory;
  private final NewestRows newest;
  private final BigDecimal now = CursorScale.seconds(Instant.now());
  private final LookBackSpan span;
  private final @Nullable Object lastHighest;
  private final @Nullable Object bound;
  private final boolean boundIsTaken;
  private @Nullable Object highest;
  private boolean moved;
  private boolean reachedLast;
  private boolean reusesKeys;
  private List<Long> lastRow;

  /** Stands for the rank of bytes: it counts how often the highest has changed. */
  private long rises;

  NewRowFilter(FieldCursor cursor, @Nullable Position last, @Nullable Context context) {
    this.cursor = cursor;
    this.context = context;
    this.last = last;
    setByUser = last != null && last.isSetByUser();
    memory = new RowMemory(cursor, last, context);
    TakenRows.Header header = memory.taken.header;
    newest = new NewestRows(cursor.fields, setByUser ? List.of() : header.newest());
    order = new CursorOrder(cursor, setByUser ? null : header.scale());
    highest = last == null ? null : order.kept(last.value().orElse(null));
    Object floor = last == null ? cursor.start : setByUser ? highest : order.kept(header.floor());
    order.settleScale(highest != null ? highest : floor);
    span = new LookBackSpan(cursor.lookBack, cursor.settings.lookBack() == null, now);
    lastHighest = highest;
    lastRow = setByUser ? List.of() : header.lastRow();
    // Rows below the floor are not remembered, so only tables that merge can be given them again.
    boolean widens =
        !setByUser && !header.floorIsTaken() && isShort(floor) && cursor.keeper.feedsOnlyMerges();
    bound = widens ? order.higher(cursor.start, lookedBack()) : floor;
    boundIsTaken = (setByUser || header.floorIsTaken()) && order.isAt(bound, floor);
  }

  private @Nullable Object lookedBack() {
    return highest == null || order.scale == null ? null : span.behind(highest, order.scale);
  }

  /** Returns whether a floor is above that which the user's look-back asks for. */
  private boolean isShort(@Nullable Object floor) {
    return highest != null
        && order.scale != null
        && cursor.lookBack.signum() > 0
        && order.isBelow(
            order.higher(cursor.start, order.scale.minus(highest, cursor.lookBack)), floor);
  }

  @Override
  public Optional<Object> lowerBound() {
    return Optional.ofNullable(bound);
  }

  @Override
  public Optional<Instant> lowerTime() {
    return lowerBound().filter(value -> order.scale == CursorScale.TIMES).map(CursorValues::timeOf);
  }

  @Override
  public boolean isBoundTaken() {
    return boundIsTaken;
  }

  @Override
  public void allowForLateCommits(Duration time, long count) {
    if (cursor.settings.lookBack() == null || cursor.lookBack.signum() > 0) {
      span.add(time, count);
    }
  }

  @Override
  public void allowForReusedKeys() {
    reusesKeys = cursor.settings.keys().isEmpty();
  }

  @Override
  public void checkWidths(String one, String other) {
    RisingText.checkWidths(one, other, cursor.field().name());
  }

  @Override
  public Batch take(Batch batch) {
    Column column = batch.column(cursor.index);
    @Nullable Object[] ranks = new Object[batch.size()];
    Object top = order.rank(highest);
    for (int row = 0; order.scale == null && row < ranks.length; row++) {
      order.settleScale(column.get(row));
    }
    // Backwards, since the last rows are often the highest, and then few need a hash.
    for (int row = ranks.length - 1; row >= 0; row--) {
      Object rank = order.rank(column.get(row));
      ranks[row] = rank;
      if (rank != null && order.scale == CursorScale.NUMBERS) {
        newest.add((BigDecimal) rank, batch, row);
      }
      if (order.scale == CursorScale.BYTES && highest instanceof String text && rank != null) {
        checkWidths(text, String.valueOf(column.get(row)));
      }
      int sign = rank == null ? -1 : top == null ? 1 : compare(rank, top);
      reachedLast |= sign >= 0;
      if (sign > 0
          && !(order.scale == CursorScale.TIMES && compare(requireNonNull(rank), now) > 0)) {
        top = rank;
        riseTo(column.get(row));
      }
    }
    Object lowest = order.rank(bound);
    Object near = moved ? order.rank(lookedBack()) : null;
    Object lastRank = order.rank(lastHighest);
    int[] fresh = new int[ranks.length];
    int count = 0;
    for (int row = 0; row < ranks.length; row++) {
      Object rank = ranks[row];
      boolean isNew =
          rank == null
              ? memory.isNewWithoutCursor(batch, row)
              : (lowest == null || compare(rank, lowest) >= (boundIsTaken ? 1 : 0))
                  && memory.isNew(
                      batch, row, level(near == null || compare(rank, near) >= 0 ? rank : null));
      if (reusesKeys && rank != null) {
        isNew |=
            rank.equals(lastRank)
                && !setByUser
                && LastRow.isAnother(cursor, memory.taken.header.lastRow(), batch, row);
        lastRow = rank.equals(top) ? LastRow.of(cursor, batch, row) : lastRow;
      }
      if (isNew) {
        fresh[count++] = row;
      }
    }
    return only(batch, fresh, count);
  }

  private void riseTo(@Nullable Object value) {
    if (order.scale == CursorScale.BYTES && value != null) {
      RisingText.check(value, cursor.field().name());
    }
    highest = value;
    moved = true;
    rises++;
  }

  private Batch only(Batch batch, int[] rows, int count) {
    return count == batch.size() ? batch : batch.take(rows, count);
  }

  @Override
  public boolean followOrderUpTo(@Nullable String sample, @Nullable String value) {
    order.settleScale(sample != null && CursorValues.timeOf(sample) != null ? sample : value);
    if (order.scale == CursorScale.BYTES && sample != null) {
      RisingText.check(sample, cursor.field().name());
    }
    if (order.scale == CursorScale.BYTES && value != null && !order.isAt(value, highest)) {
      riseTo(value);
    }
    return order.scale == CursorScale.BYTES;
  }

  @Override
  public Batch takeAsOrdered(Batch batch, IntPredicate atHighest) {
    int[] fresh = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < fresh.length; row++) {
      if (batch.column(cursor.index).isNull(row)
          ? memory.isNewWithoutCursor(batch, row)
          : memory.isNew(batch, row, level(atHighest.test(row) ? order.rank(highest) : null))) {
        fresh[count++] = row;
      }
    }
    return only(batch, fresh, count);
  }

  /** Rounding keeps the order, so at worst a few rows are remembered in vain. */
  private double level(@Nullable Object rank) {
    return rank == null
        ? SeenRows.NEVER
        : rank instanceof BigDecimal number ? number.doubleValue() : (double) rises;
  }

  @Override
  public boolean isNewReject(String record) {
    return memory.isNewReject(record);
  }

  @Override
  public boolean mayHaveGoneBack() {
    return order.scale == CursorScale.NUMBERS
        && !reachedLast
        && !newest.hashes().isEmpty()
        && !setByUser;
  }

  @Override
  public boolean knows(Batch batch) {
    for (int row = 0; row < batch.size(); row++) {
      if (newest.had(batch, row)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void finish() throws Exception {
    if (remembersMissing()) {
      memory.taken.forEachUnmet(hash -> memory.seen.add(SeenRows.ALWAYS, hash));
    }
    Object floor;
    double level;
    long count;
    do {
      floor = moved ? order.higher(bound, lookedBack()) : bound;
      level = level(order.rank(floor));
      count = memory.seen.countFrom(level);
    } while (moved && count > MOST_UNASKED && span.shorten());
    if (count > MOST_REMEMBERED) {
      throw new Failure(
          "%s rows have the highest %s, one within the look-back or none, and a position can remember %s; take a cursor with more values, or a shorter look-back"
              .formatted(count, cursor.field().name(), MOST_REMEMBERED));
    } else if (highest == null && count == 0) {
      return;
    }
    boolean floorIsTaken = boundIsTaken && order.isAt(floor, bound);
    TakenRows.Header header =
        new TakenRows.Header(
            order.scale,
            order.print(floor),
            floorIsTaken,
            memory.identity,
            newest.hashes(),
            lastRow);
    byte[] details = memory.seen.sortedFrom(level, (int) count, header.bytes());
    String value = order.print(highest);
    String summary = value == null ? "no value yet" : value;
    if (!floorIsTaken && isShort(floor)) {
      summary += " (the look-back reaches only to " + order.print(floor) + " so far)";
    }
    if (last == null
        || setByUser
        || moved
        || !summary.equals(last.summary())
        || !Arrays.equals(details, last.details())) {
      cursor.keeper.move(Position.of(value, summary, details), requireNonNull(context));
    }
  }

  /**
   * A source may lack rows only for now, and they must not double when they are back. A table that
   * merges needs them again, since it may have been given another version meanwhile.
   */
  private boolean remembersMissing() {
    if (setByUser || !memory.hashesAsBefore() || cursor.keeper.feedsOnlyMerges()) {
      return false;
    }
    // Their cursors are not kept, so those of deleted rows would otherwise pile up for ever.
    return !moved
        || (order.scale != CursorScale.BYTES
            && !order.isBelow(lastHighest, lookedBack())
            && memory.taken.countUnmet() <= MOST_MISSING);
  }

  @Override
  public void close() throws IOException {
    memory.close();
  }
}
