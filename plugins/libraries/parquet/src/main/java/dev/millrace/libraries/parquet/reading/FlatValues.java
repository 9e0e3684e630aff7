package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Column;
import dev.millrace.libraries.formats.Conversion;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a column that has one entry for each row, many rows at a time. */
final class FlatValues implements ColumnValues {
  private final DataPages pages;
  private final Decoder decoder;
  private @Nullable DataPage page;

  FlatValues(DataPages pages, Decoder decoder) {
    this.pages = pages;
    this.decoder = decoder;
  }

  @Override
  public Column read(Selection rows, long bytes, Conversion.Faults faults) throws IOException {
    DataPage first = seek(rows.get(0));
    Dictionary dictionary = first.dictionary();
    StoredValues stored = first.newValues(rows.size());
    first.read(rows, bytes, stored);
    while (stored.size() < rows.size() && stored.length() <= bytes) {
      Selection rest = rows.slice(stored.size(), rows.size() - stored.size());
      DataPage next = seek(rest.get(0));
      // A writer gives up a dictionary that has grown too large.
      if (!Objects.equals(next.dictionary(), dictionary)) {
        break;
      }
      next.read(rest, dictionary == null ? bytes - stored.length() : bytes, stored);
    }
    return first.decode(stored, decoder, faults);
  }

  @Override
  public @Nullable RowKeys keysAhead(Selection rows) throws IOException {
    DataPage current = seek(rows.get(0));
    Dictionary dictionary = current.dictionary();
    if (dictionary == null) {
      return null;
    }
    StoredValues keys = current.newValues(rows.size());
    current.copy().read(rows, Long.MAX_VALUE - 1, keys);
    return new RowKeys(dictionary, keys.finish(dictionary.keyOfNull()));
  }

  private DataPage seek(long row) throws IOException {
    if (page == null || row >= page.end) {
      page = pages.having(row);
      if (page == null) {
        throw new IOException("there are fewer values than rows");
      }
    }
    page.skipTo(row);
    return page;
  }
}
