package dev.millrace.libraries.parquet.reading;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Column;
import dev.millrace.libraries.formats.Conversion;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over one leaf of a nested column. Each entry has two levels, which place it among the
 * lists and nulls around it, and it has a value if nothing around it is null or empty.
 */
final class Entries {
  private final DataPages pages;
  private final Decoder decoder;
  private final int present;
  private @Nullable DataPage page;
  private long position;
  private int repetition;
  private int definition;

  Entries(DataPages pages, SchemaNode leaf, Decoder decoder) {
    this.pages = pages;
    this.decoder = decoder;
    present = leaf.definition();
  }

  /** Makes sure that the cursor stands at an entry, and returns false if there is none left. */
  boolean ready() throws IOException {
    if (page == null) {
      page = pages.having(position);
      if (page != null) {
        readLevels(page);
      }
    }
    return page != null;
  }

  int repetition() {
    return repetition;
  }

  int definition() {
    return definition;
  }

  /** Moves past the current entry, whose value has been read if it has one. */
  void advance() throws IOException {
    DataPage current = requireNonNull(page);
    if (++position < current.end) {
      readLevels(current);
    } else {
      page = null;
    }
  }

  private void readLevels(DataPage current) throws IOException {
    repetition = current.repetitions == null ? 0 : current.repetitions.next();
    definition = current.definitions == null ? 0 : current.definitions.next();
    if (definition > present) {
      throw DataPage.wrongLevel();
    }
  }

  /** Reads the current entry, as a column of one value or null. */
  Column read(Conversion.Faults faults) throws IOException {
    DataPage current = requireNonNull(page);
    Column value = Column.nulls(decoder.type(), 1);
    if (definition == present) {
      StoredValues stored = current.newValues(1);
      current.values().read(1, stored);
      stored.addedRows(1);
      value = current.decode(stored, decoder, faults);
    }
    advance();
    return value;
  }

  /** Moves past all the entries of the current row. */
  void skipRow() throws IOException {
    do {
      if (definition == present) {
        requireNonNull(page).values().skip(1);
      }
      advance();
    } while (ready() && repetition != 0);
  }
}
