package dev.millrace.libraries.parquet.reading;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Column;
import dev.millrace.libraries.formats.Conversion;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A cursor over the entries of a page: their levels, and the values of those that have one. */
final class DataPage {
  /** How many entries' levels are unpacked at a time to pass over them. */
  private static final int SKIPPED_AT_ONCE = 1 << 13;

  // Each is null if all its levels must be 0.
  final @Nullable Runs repetitions;
  final @Nullable Runs definitions;

  /** The place after its last entry, among those of its column chunk. */
  final long end;

  /** Null if the page has no bytes for values. */
  private final @Nullable PageValues values;

  private final int present;
  private final Buffers buffers;
  private long position;

  DataPage(
      long start,
      long end,
      @Nullable Runs repetitions,
      @Nullable Runs definitions,
      int present,
      @Nullable PageValues values,
      Buffers buffers) {
    this.position = start;
    this.end = end;
    this.repetitions = repetitions;
    this.definitions = definitions;
    this.present = present;
    this.values = values;
    this.buffers = buffers;
  }

  static IOException wrongLevel() {
    return new IOException("a page has a level that the schema does not allow");
  }

  PageValues values() {
    return requireNonNull(values, "a page has no values");
  }

  /** Returns the dictionary that its values are keys of, if they are. */
  @Nullable Dictionary dictionary() {
    return values instanceof DictionaryKeys keys ? keys.dictionary() : null;
  }

  /** Returns room for some values of this page, and of others in the same form. */
  StoredValues newValues(int capacity) {
    return dictionary() == null
        ? new StoredValues(capacity)
        : new StoredValues(capacity, buffers.keys.of(capacity));
  }

  /** Finishes and decodes what {@link #newValues} gave. */
  Column decode(StoredValues stored, Decoder decoder, Conversion.Faults faults) {
    Dictionary dictionary = dictionary();
    return dictionary == null
        ? decoder.decode(stored.finish(0), faults)
        : dictionary.lookUp(stored.finish(dictionary.keyOfNull()), faults);
  }

  // The rest is for a flat column, in which each entry is a row.

  /** Returns a cursor that goes on from here by itself, over a page that has a dictionary. */
  DataPage copy() {
    Runs levels = definitions == null ? null : definitions.copy();
    return new DataPage(
        position, end, null, levels, present, ((DictionaryKeys) values()).copy(), buffers);
  }

  void skipTo(long row) throws IOException {
    while (position < row) {
      int count = (int) (row - position);
      int skipped = count;
      if (definitions != null && !definitions.skipIfAll(present, count)) {
        count = Math.min(count, SKIPPED_AT_ONCE);
        skipped = rank(definitions, buffers.levels.of(count), count);
      }
      skipValues(skipped);
      position += count;
    }
  }

  /**
   * Adds the first of some rows, which start at the cursor: at least one, and at most those that
   * are in this page and take about so many bytes.
   */
  void read(Selection wanted, long bytes, StoredValues into) throws IOException {
    int span = (int) (Math.min(end, wanted.end()) - position);
    Selection rows =
        wanted.relativeTo(position).before(values == null ? span : values.fitting(span, bytes));
    span = (int) rows.end();
    if (definitions == null || definitions.skipIfAll(present, span)) {
      readValues(rows, into);
    } else {
      readWithNulls(definitions, rows, into);
    }
    into.addedRows(rows.size());
    position += span;
  }

  private void readWithNulls(Runs levels, Selection rows, StoredValues into) throws IOException {
    int span = (int) rows.end();
    int[] ranks = buffers.levels.of(span);
    int count = rank(levels, ranks, span);
    int[] places = buffers.places.of(rows.size());
    int found = place(rows, ranks, places, into.nullsToFill(), into.size());
    if (found > 0) {
      readValues(new Selection(0, places, 0, found), into);
    }
    skipValues(count - (found == 0 ? 0 : places[found - 1] + 1));
  }

  /** Reads the index of each entry's value, or -1 for a null, and returns how many have one. */
  private int rank(Runs levels, int[] ranks, int entries) throws IOException {
    levels.read(entries, ranks, 0);
    int count = 0;
    int signs = 0;
    for (int entry = 0; entry < entries; entry++) {
      int level = ranks[entry];
      int absent = (level - present) >> (Integer.SIZE - 1);
      signs |= present - level;
      ranks[entry] = count | absent;
      count += 1 + absent;
    }
    if (signs < 0) {
      throw wrongLevel();
    }
    return count;
  }

  /**
   * Marks the null rows, lists the places of the others' values, and returns how many those are.
   */
  private static int place(Selection rows, int[] ranks, int[] places, boolean[] nulls, int at) {
    int found = 0;
    for (int i = 0; i < rows.size(); i++) {
      int rank = ranks[(int) rows.get(i)];
      int absent = rank >>> (Integer.SIZE - 1);
      nulls[at + i] = absent != 0;
      places[found] = rank;
      found += 1 - absent;
    }
    return found;
  }

  private void readValues(Selection places, StoredValues into) {
    if (places.end() == places.size()) {
      values().read(places.size(), into);
    } else {
      values().pick(places, into);
    }
  }

  private void skipValues(int count) {
    if (count > 0) {
      values().skip(count);
    }
  }
}
