package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;

/** The pages of one leaf in one row group, read from the file one at a time. */
final class PageReader {
  private static final int MOST_PAGE_BYTES = 1 << 30;
  private static final int USUAL_HEADER_BYTES = 512;
  private static final int MOST_HEADER_BYTES = 16 << 20;

  private final FileBytes file;
  private final CompressionCodec codec;
  private final Buffers buffers;
  private final Buffers.Bytes room;
  private long end;

  /** Where the next header starts. */
  private long position;

  PageReader(FileBytes file, ColumnMetaData chunk, Buffers buffers) {
    this.file = file;
    this.buffers = buffers;
    room = buffers.forLeaf();
    codec = chunk.getCodec();
    position = start(chunk);
    end = position + chunk.getTotal_compressed_size();
  }

  /** Some writers give 0 as the place of a dictionary that is not there. */
  static long start(ColumnMetaData chunk) {
    long dictionary = chunk.getDictionary_page_offset();
    return dictionary > 0 && dictionary < chunk.getData_page_offset()
        ? dictionary
        : chunk.getData_page_offset();
  }

  /**
   * Returns about what a chunk's dictionary and one page take: all of it, unless it counts pages.
   */
  static long bytesHeld(ColumnMetaData chunk) {
    long pages = 0;
    for (int i = 0; i < chunk.getEncoding_statsSize(); i++) {
      pages += chunk.getEncoding_stats().get(i).getCount();
    }
    // Pages differ in size, and a dictionary is often the largest.
    long size = chunk.getTotal_uncompressed_size();
    return Math.min(
        size, size / Math.max(1, pages / 4) + (chunk.getData_page_offset() - start(chunk)));
  }

  /** Moves past a page, and returns its header. */
  PageHeader nextHeader() throws IOException {
    PageHeader header = header();
    int stored = header.getCompressed_page_size();
    if (stored < 0 || stored > end - position || header.getUncompressed_page_size() < 0) {
      throw new IOException("a page claims more bytes than there are");
    }
    position += stored;
    return header;
  }

  /** Returns the page of the last header, decompressed over the one before it. */
  PageBytes content(PageHeader header) throws IOException {
    int stored = header.getCompressed_page_size();
    int size = header.getUncompressed_page_size();
    if (size > MOST_PAGE_BYTES) {
      throw new Failure(
          "a page is beyond the limit of 1 GiB; pick the other columns with `fields`");
    }
    byte[] packed = buffers.packed.of(stored);
    file.read(position - stored, packed, stored);
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(packed, 0, stored);
      if ((int) checksum.getValue() != header.getCrc()) {
        throw new IOException("a page does not match its checksum");
      }
    }
    // The levels of a page of version 2 are never compressed.
    DataPageHeaderV2 second = header.getData_page_header_v2();
    int levels =
        second == null
            ? 0
            : second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
    Objects.checkIndex(levels, Math.min(stored, size) + 1);
    byte[] page = room.of(size);
    System.arraycopy(packed, 0, page, 0, levels);
    buffers.decompressor.decompress(
        second == null || second.isIs_compressed() ? codec : CompressionCodec.UNCOMPRESSED,
        ByteBuffer.wrap(packed, levels, stored - levels),
        ByteBuffer.wrap(page, levels, size - levels));
    return new PageBytes(page, 0, size);
  }

  /** A header does not say how long it is, so more is read until it is whole. */
  private PageHeader header() throws IOException {
    long most = Math.min(end - position, MOST_HEADER_BYTES);
    for (long tried = USUAL_HEADER_BYTES; ; tried *= 8) {
      PageHeader header = new PageHeader();
      int length = Structures.parse(file.bytes(position, (int) Math.min(tried, most)), header);
      if (length >= 0) {
        position += length;
        // Early versions of parquet-mr left a dictionary's header out of the column's size.
        end += header.isSetDictionary_page_header() ? length : 0;
        return header;
      }
      if (tried >= most) {
        throw new IOException("a page's header cannot be read");
      }
    }
  }
}
