package dev.millrace.transforms.parquetoutput;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;

import dev.millrace.api.run.Sink;
import dev.millrace.libraries.parquet.Compression;
import dev.millrace.libraries.parquet.Marks;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/**
 * Writes one file: row groups, and then the footer. Where a group ends depends on the rows alone,
 * never on how they were batched.
 */
final class RowGroupWriter implements Sink.Writer<StoredRows> {
  private static final int GROUP_ROWS = 120_000;
  private static final long GROUP_BYTES = 16 << 20;

  /** Shared by the columns, since an entry takes several times its size in memory. */
  private static final int DICTIONARY_BYTES = 2 << 20;

  private final OutputStream file;
  private final List<SchemaElement> elements;
  private final Compression compression;
  private final List<RowGroup> groups = new ArrayList<>();
  private final List<ChunkWriter> chunks = new ArrayList<>();
  private final int[] scales;
  private long position = Marks.MAGIC.length();
  private int rows;
  private long bytes;

  RowGroupWriter(OutputStream stream, List<Storage> columns, Compression compression)
      throws IOException {
    this.compression = compression;
    elements =
        columns.stream().map(column -> column.element().setRepetition_type(OPTIONAL)).toList();
    scales = new int[columns.size()];
    Arrays.fill(scales, -1);
    file = new BufferedOutputStream(stream, 1 << 16);
    file.write(Marks.MAGIC.getBytes(UTF_8));
  }

  @Override
  public void write(StoredRows stored) throws IOException {
    long[] sizes = stored.sizes();
    int to = 0;
    while (to < sizes.length) {
      int from = to;
      while (to < sizes.length && !isFull()) {
        bytes += sizes[to++];
        rows++;
      }
      for (int column = 0; column < elements.size(); column++) {
        chunk(column).add(stored.columns().get(column), from, to);
        scales[column] = Math.max(scales[column], stored.scales()[column]);
      }
      if (isFull()) {
        endGroup();
      }
    }
  }

  private boolean isFull() {
    return rows == GROUP_ROWS || bytes >= GROUP_BYTES;
  }

  private ChunkWriter chunk(int column) {
    if (column == chunks.size()) {
      chunks.add(
          new ChunkWriter(
              elements.get(column),
              compression,
              Math.max(256, DICTIONARY_BYTES / Math.max(2, elements.size()))));
    }
    return chunks.get(column);
  }

  private void endGroup() throws IOException {
    long start = position;
    long uncompressed = 0;
    List<ColumnChunk> written = new ArrayList<>();
    for (ChunkWriter chunk : chunks) {
      ColumnMetaData description = chunk.writeTo(file, position);
      written.add(new ColumnChunk(0).setMeta_data(description));
      position += description.getTotal_compressed_size();
      uncompressed += description.getTotal_uncompressed_size();
    }
    groups.add(
        new RowGroup(written, uncompressed, rows)
            .setFile_offset(start)
            .setTotal_compressed_size(position - start));
    chunks.clear();
    rows = 0;
    bytes = 0;
  }

  @Override
  public void finish() throws IOException {
    if (rows > 0) {
      endGroup();
    }
    ByteArrayOutputStream footer = new ByteArrayOutputStream();
    Util.writeFileMetaData(footer(), footer);
    footer.writeTo(file);
    file.write(
        ByteBuffer.allocate(Integer.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(footer.size())
            .array());
    file.write(Marks.MAGIC.getBytes(UTF_8));
    file.close();
  }

  private FileMetaData footer() {
    List<SchemaElement> schema = new ArrayList<>(elements);
    schema.add(0, new SchemaElement("schema").setNum_children(elements.size()));
    long total = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    FileMetaData footer = new FileMetaData(1, schema, total, groups).setCreated_by("Millrace");
    for (int column = 0; column < elements.size(); column++) {
      footer.addToColumn_orders(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()));
      if (scales[column] >= 0) {
        KeyValue note = new KeyValue(Marks.scaleKey(elements.get(column).getName()));
        footer.addToKey_value_metadata(note.setValue(Integer.toString(scales[column])));
      }
    }
    return footer;
  }
}
