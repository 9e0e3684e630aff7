package dev.millrace.libraries.parquet.reading;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.parquet.Decompressor;
import dev.millrace.libraries.parquet.Marks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;

/**
 * What a file says of itself.
 *
 * @param groups the row groups that have rows
 * @param notes what the writer noted beside the schema
 * @param writer the program that wrote it, or empty text
 * @param orders how the statistics of each leaf compare, or none if it does not say
 * @param start where the footer starts, which is where the data ends
 */
record ParquetFooter(
    String file,
    SchemaNode root,
    List<RowGroup> groups,
    Map<String, String> notes,
    String writer,
    List<ColumnOrder> orders,
    long start) {
  private static final int MOST_BYTES = 256 << 20;
  private static final int MAGIC_BYTES = 4;
  private static final int TAIL_BYTES = Integer.BYTES + MAGIC_BYTES;
  private static final String ENCRYPTED_MAGIC = "PARE";

  /** A footer as the file has it. */
  @SuppressWarnings("ArrayRecordComponent") // Nothing changes the bytes.
  record Stored(String file, long start, byte[] bytes) {
    static Stored read(InputFile input) throws IOException {
      try (FileBytes content = FileBytes.forFooter(input)) {
        int length = length(input.name(), content);
        long start = content.size() - TAIL_BYTES - length;
        return new Stored(input.name(), start, content.bytes(start, length));
      }
    }

    boolean isSameAs(Stored other) {
      return file.equals(other.file) && start == other.start && Arrays.equals(bytes, other.bytes);
    }

    ParquetFooter parse() {
      FileMetaData content = new FileMetaData();
      if (Structures.parse(bytes, content) < 0) {
        throw new Damage(file, "its footer cannot be read");
      }
      SchemaNode root = new SchemaReader(file, content.getSchema()).root();
      return new ParquetFooter(
          file,
          root,
          groups(file, content, root),
          notes(content),
          Objects.requireNonNullElse(content.getCreated_by(), ""),
          Objects.requireNonNullElse(content.getColumn_orders(), List.of()),
          start);
    }
  }

  private static int length(String file, FileBytes content) throws IOException {
    long size = content.size();
    if (size == 0) {
      throw new Failure(file + " is empty; even a Parquet file of no rows describes its columns");
    }
    String head = size < MAGIC_BYTES ? "" : magic(content, 0);
    if (head.equals(ENCRYPTED_MAGIC)) {
      throw new Failure(
          file
              + " is encrypted, which parquet-input cannot read; write it again without encryption");
    }
    if (!head.equals(Marks.MAGIC)) {
      throw new Failure(
          file
              + " is not a Parquet file: it does not start with PAR1; unpack it if it is an archive, or use the input for its format");
    }
    if (size < MAGIC_BYTES + TAIL_BYTES
        || !magic(content, size - MAGIC_BYTES).equals(Marks.MAGIC)) {
      throw new Failure(
          file
              + " is cut short: it does not end with a Parquet footer; wait until it is written, or copy it again");
    }
    int length =
        ByteBuffer.wrap(content.bytes(size - TAIL_BYTES, Integer.BYTES))
            .order(ByteOrder.LITTLE_ENDIAN)
            .getInt();
    if (length <= 0 || length > size - MAGIC_BYTES - TAIL_BYTES) {
      throw new Damage(
          file,
          "its footer claims %s bytes, in a file of %s"
              .formatted(Integer.toUnsignedString(length), size));
    }
    if (length > MOST_BYTES) {
      throw new Failure(
          file + " has a footer beyond the limit of 256 MiB; write it with fewer row groups");
    }
    return length;
  }

  private static String magic(FileBytes content, long position) throws IOException {
    return new String(content.bytes(position, MAGIC_BYTES), UTF_8);
  }

  private static List<RowGroup> groups(String file, FileMetaData content, SchemaNode root) {
    List<RowGroup> groups =
        content.getRow_groups().stream().filter(group -> group.getNum_rows() != 0).toList();
    int leaves = root.leaves().size();
    // Early versions of parquet-rs left the total at 0. Each group's count is checked by its
    // columns.
    boolean counted = content.getNum_rows() != 0;
    long left = counted ? content.getNum_rows() : Long.MAX_VALUE;
    for (RowGroup group : groups) {
      if (group.getNum_rows() < 0
          || group.getNum_rows() > left
          || group.getColumnsSize() != leaves) {
        throw new Damage(file, "a row group does not agree with the rest of the footer");
      }
      left -= group.getNum_rows();
    }
    if (counted && left != 0) {
      throw new Damage(
          file,
          "its footer claims %s rows, which its row groups do not hold"
              .formatted(content.getNum_rows()));
    }
    return groups;
  }

  private static Map<String, String> notes(FileMetaData content) {
    Map<String, String> notes = new HashMap<>();
    for (KeyValue note :
        Objects.requireNonNullElse(content.getKey_value_metadata(), List.<KeyValue>of())) {
      notes.put(note.getKey(), Objects.requireNonNullElse(note.getValue(), ""));
    }
    return notes;
  }

  long rows() {
    return groups.stream().mapToLong(RowGroup::getNum_rows).sum();
  }

  /** Throws unless a leaf can be read in every row group, as far as the footer tells. */
  void check(SchemaNode leaf) {
    for (RowGroup group : groups) {
      ColumnChunk chunk = group.getColumns().get(leaf.index());
      if (chunk.isSetCrypto_metadata()) {
        throw unreadable(leaf, "is encrypted");
      }
      if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
        throw unreadable(leaf, "is kept in another file");
      }
      if (!chunk.isSetMeta_data() || !isPossible(chunk.getMeta_data(), leaf, group.getNum_rows())) {
        throw new Damage(
            file,
            "its footer gives column \"%s\" an impossible place, size or type"
                .formatted(leaf.path()));
      }
      if (!Decompressor.knows(chunk.getMeta_data().getCodec())) {
        throw new Failure(
            "%s is compressed with %s, which parquet-input cannot read; write it with snappy, gzip, zstd or lz4_raw"
                .formatted(file, chunk.getMeta_data().getCodec()));
      }
    }
  }

  private boolean isPossible(ColumnMetaData chunk, SchemaNode leaf, long rows) {
    long from = PageReader.start(chunk);
    long size = chunk.getTotal_compressed_size();
    return chunk.getType() == leaf.element().getType()
        && from >= MAGIC_BYTES
        && size > 0
        && size <= start - from
        && (leaf.repetition() == 0 ? chunk.getNum_values() == rows : chunk.getNum_values() >= rows);
  }

  Failure unreadable(SchemaNode column, String why) {
    return new Failure(
        "column \"%s\" of %s %s, which parquet-input cannot read; pick the other columns with `fields`"
            .formatted(column.path(), file, why));
  }
}
