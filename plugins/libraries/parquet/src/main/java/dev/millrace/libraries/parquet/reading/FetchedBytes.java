package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.file.RemoteFile;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * A file on a server, of which some ranges are expected to be read. Each is fetched when it is
 * first needed. If they all fit in memory, neighbours are fetched together, in one request.
 * Otherwise each gets a share of the memory, as a window that moves on.
 */
final class FetchedBytes implements FileBytes {
  /** Most footers lie within so many bytes of the end. */
  private static final int TAIL_BYTES = 1 << 16;

  /** A page's header may be read a little past its column's stated end. */
  private static final int SLACK = 64;

  private static final int LEAST_WINDOW = 1 << 15;

  /** From a position up to another. */
  record Range(long from, long to) {}

  private final RemoteFile file;
  private final NavigableMap<Long, Window> windows = new TreeMap<>();

  FetchedBytes(RemoteFile file, List<Range> expected, long memory) {
    this.file = file;
    double total =
        expected.stream()
            .mapToDouble(range -> (double) Math.max(0, range.to() - range.from()))
            .sum();
    Window last = null;
    for (Range range : expected.stream().sorted(Comparator.comparingLong(Range::from)).toList()) {
      long to = Math.min(range.to(), size());
      if (total <= memory && last != null && range.from() <= last.to) {
        last.to = Math.max(last.to, to);
      } else {
        long ahead =
            total <= memory
                ? memory
                : Math.max(LEAST_WINDOW, (long) ((to - range.from()) * (memory / total)));
        last = new Window(Math.max(0, range.from()), to, ahead);
        windows.put(range.from(), last);
      }
    }
  }

  static FileBytes forFooter(RemoteFile file) {
    long size = file.size().orElseThrow();
    return new FetchedBytes(
        file, List.of(new Range(Math.max(0, size - TAIL_BYTES), size)), TAIL_BYTES);
  }

  static FileBytes forGroup(RemoteFile file, RowGroup group, List<FieldSource> picks) {
    List<Range> chunks = new ArrayList<>();
    for (FieldSource pick : picks) {
      for (ColumnMetaData chunk : pick.chunksIn(group)) {
        long start = PageReader.start(chunk);
        chunks.add(new Range(start, start + chunk.getTotal_compressed_size() + SLACK));
      }
    }
    chunks.addAll(pageIndexes(group));
    // Eight copies take an eighth of the heap.
    return new FetchedBytes(
        file, chunks, Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 64));
  }

  /** A row group's column indexes lie together, and so do its offset indexes. */
  private static List<Range> pageIndexes(RowGroup group) {
    List<ColumnChunk> indexed =
        group.getColumns().stream().filter(ColumnChunk::isSetColumn_index_offset).toList();
    if (indexed.isEmpty()) {
      return List.of();
    }
    ColumnChunk first = indexed.get(0);
    ColumnChunk last = indexed.get(indexed.size() - 1);
    return List.of(
        new Range(
            first.getColumn_index_offset(),
            last.getColumn_index_offset() + last.getColumn_index_length()),
        new Range(
            first.getOffset_index_offset(),
            last.getOffset_index_offset() + last.getOffset_index_length()));
  }

  @Override
  public long size() {
    return file.size().orElseThrow();
  }

  @Override
  public void read(long position, byte[] into, int length) throws IOException {
    if (position < 0 || length > size() - position) {
      throw new EOFException("the file ends too soon");
    }
    Map.Entry<Long, Window> nearest = windows.floorEntry(position);
    if (nearest != null && position + length <= nearest.getValue().to) {
      nearest.getValue().read(position, into, length);
    } else {
      file.readFully(position, into, 0, length);
    }
  }

  @Override
  public void close() {}

  /** What is held of one range. */
  private final class Window {
    private final long from;
    private final long ahead;
    private long to;
    private long start;
    private byte[] held = {};

    Window(long from, long to, long ahead) {
      this.from = from;
      this.to = to;
      this.ahead = ahead;
    }

    void read(long position, byte[] into, int length) throws IOException {
      if (position < start || position + length > start + held.length) {
        move(to - from <= ahead ? from : position, Math.min(to, position + length + ahead));
      }
      System.arraycopy(held, (int) (position - start), into, 0, length);
    }

    /** It keeps the bytes that it has, so that none is fetched twice. */
    private void move(long first, long end) throws IOException {
      byte[] next = new byte[Math.toIntExact(end - first)];
      int kept = first < start ? 0 : (int) Math.max(0, start + held.length - first);
      System.arraycopy(held, held.length - kept, next, 0, kept);
      file.readFully(first + kept, next, kept, next.length - kept);
      held = next;
      start = first;
    }
  }
}
