package dev.millrace.libraries.parquet.reading;

import java.io.IOException;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Opens the data pages of one leaf in one row group, and reads nothing until it is asked to. */
final class DataPages {
  private final PageReader pages;
  private final SchemaNode leaf;
  private final Decoder decoder;
  private final Buffers buffers;
  private final long entries;

  /** The place of the next page's first entry. */
  private long start;

  private @Nullable Dictionary dictionary;

  DataPages(OpenGroup group, SchemaNode leaf, Decoder decoder) {
    ColumnMetaData chunk = group.chunk(leaf).getMeta_data();
    this.leaf = leaf;
    this.decoder = decoder;
    buffers = group.buffers();
    pages = new PageReader(group.content(), chunk, buffers);
    entries = chunk.getNum_values();
  }

  /**
   * Opens the later page that has an entry, or returns null if there is no such entry. Of the data
   * pages before it, only the headers are read. The last page that it gave is spent.
   */
  @Nullable DataPage having(long entry) throws IOException {
    while (start < entries) {
      PageHeader header = pages.nextHeader();
      switch (header.getType()) {
        case DICTIONARY_PAGE -> readDictionary(header);
        case DATA_PAGE, DATA_PAGE_V2 -> {
          boolean second = header.getType() == PageType.DATA_PAGE_V2;
          int count =
              second
                  ? header.getData_page_header_v2().getNum_values()
                  : header.getData_page_header().getNum_values();
          if (count < 0 || count > entries - start) {
            throw new IOException("a page claims more values than its column has");
          }
          start += count;
          if (entry < start) {
            PageBytes bytes = pages.content(header);
            return second
                ? open(header.getData_page_header_v2(), bytes)
                : open(header.getData_page_header(), bytes);
          }
        }
        case INDEX_PAGE -> {}
      }
    }
    return null;
  }

  private void readDictionary(PageHeader header) throws IOException {
    PageBytes bytes = pages.content(header);
    int size = header.getDictionary_page_header().getNum_values();
    if (size < 0 || size > (long) Byte.SIZE * bytes.remaining()) {
      throw new IOException("a dictionary claims more values than it has room for");
    }
    StoredValues stored = new StoredValues(size);
    PageValues.plain(leaf.element(), bytes).read(size, stored);
    stored.addedRows(size);
    dictionary = new Dictionary(stored, decoder);
  }

  private DataPage open(DataPageHeader header, PageBytes bytes) {
    int count = header.getNum_values();
    Runs repetitions =
        levels(leaf.repetition(), header.getRepetition_level_encoding(), count, bytes);
    Runs definitions =
        levels(leaf.definition(), header.getDefinition_level_encoding(), count, bytes);
    return page(count, repetitions, definitions, header.getEncoding(), bytes);
  }

  private DataPage open(DataPageHeaderV2 header, PageBytes bytes) {
    Runs repetitions =
        levels(leaf.repetition(), bytes.slice(header.getRepetition_levels_byte_length()));
    Runs definitions =
        levels(leaf.definition(), bytes.slice(header.getDefinition_levels_byte_length()));
    return page(header.getNum_values(), repetitions, definitions, header.getEncoding(), bytes);
  }

  private static @Nullable Runs levels(int highest, Encoding encoding, int count, PageBytes page) {
    if (highest == 0) {
      return null;
    } else if (encoding == Encoding.RLE) {
      return levels(highest, page.slice(page.int32()));
    } else if (encoding == Encoding.BIT_PACKED) {
      return Runs.packedBackwards(page, width(highest), count);
    }
    throw new IllegalArgumentException(encoding + " is no encoding for levels");
  }

  private static @Nullable Runs levels(int highest, PageBytes bytes) {
    return highest == 0 ? null : new Runs(bytes, width(highest));
  }

  private static int width(int highest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(highest);
  }

  private DataPage page(
      int count,
      @Nullable Runs repetitions,
      @Nullable Runs definitions,
      Encoding encoding,
      PageBytes bytes) {
    boolean keyed = encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
    PageValues values = null;
    if (bytes.remaining() > 0 && !keyed) {
      values = PageValues.of(encoding, leaf.element(), bytes, count);
    } else if (bytes.remaining() > 0 && dictionary != null) {
      values = new DictionaryKeys(new Runs(bytes, bytes.unsignedByte()), dictionary);
    }
    return new DataPage(
        start - count, start, repetitions, definitions, leaf.definition(), values, buffers);
  }
}
