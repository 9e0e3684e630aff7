package dev.millrace.transforms.parquetinput;

import static org.apache.parquet.format.Type.INT32;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bitpacking.BitPackingValuesWriter;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesWriter.DoubleByteStreamSplitValuesWriter;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesWriter.FixedLenByteArrayByteStreamSplitValuesWriter;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesWriter.FloatByteStreamSplitValuesWriter;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesWriter.IntegerByteStreamSplitValuesWriter;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesWriter.LongByteStreamSplitValuesWriter;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForInteger;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.parquet.column.values.deltalengthbytearray.DeltaLengthByteArrayValuesWriter;
import org.apache.parquet.column.values.deltastrings.DeltaByteArrayWriter;
import org.apache.parquet.column.values.plain.BooleanPlainValuesWriter;
import org.apache.parquet.column.values.plain.FixedLenByteArrayPlainValuesWriter;
import org.apache.parquet.column.values.plain.PlainValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.io.api.Binary;

/** Encodes values with parquet-java, which the reader's own decoders must agree with. */
final class Encoders {
  private static final ByteBufferAllocator HEAP = HeapByteBufferAllocator.getInstance();
  private static final int FIRST = 64;
  private static final int MOST = 1 << 20;

  private Encoders() {}

  /** Returns the encodings of a leaf that need no dictionary. */
  static List<Encoding> of(SchemaElement leaf) {
    return switch (leaf.getType()) {
      case BOOLEAN -> List.of(Encoding.PLAIN, Encoding.RLE);
      case INT32, INT64 ->
          List.of(Encoding.PLAIN, Encoding.DELTA_BINARY_PACKED, Encoding.BYTE_STREAM_SPLIT);
      case BYTE_ARRAY ->
          List.of(Encoding.PLAIN, Encoding.DELTA_LENGTH_BYTE_ARRAY, Encoding.DELTA_BYTE_ARRAY);
      case FIXED_LEN_BYTE_ARRAY ->
          List.of(Encoding.PLAIN, Encoding.DELTA_BYTE_ARRAY, Encoding.BYTE_STREAM_SPLIT);
      default -> List.of(Encoding.PLAIN, Encoding.BYTE_STREAM_SPLIT);
    };
  }

  static byte[] values(SchemaElement leaf, Encoding encoding, List<Object> values)
      throws IOException {
    return write(writer(leaf, encoding), values);
  }

  /** Returns levels of up to 1, as a page of version 1 has them. */
  static byte[] levels(Encoding encoding, List<Object> levels) throws IOException {
    return write(
        encoding == Encoding.RLE
            ? new RunLengthBitPackingHybridValuesWriter(1, FIRST, MOST, HEAP)
            : new BitPackingValuesWriter(1, FIRST, MOST, HEAP),
        levels);
  }

  static byte[] runs(int width, List<Object> numbers) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var encoder = new RunLengthBitPackingHybridEncoder(width, FIRST, MOST, HEAP)) {
      for (Object number : numbers) {
        encoder.writeInt((Integer) number);
      }
      encoder.toBytes().writeAllTo(bytes);
    }
    return bytes.toByteArray();
  }

  private static byte[] write(ValuesWriter writer, List<Object> values) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (writer) {
      for (Object value : values) {
        if (value instanceof Boolean truth) {
          writer.writeBoolean(truth);
        } else if (value instanceof Integer number) {
          writer.writeInteger(number);
        } else if (value instanceof Long number) {
          writer.writeLong(number);
        } else if (value instanceof Float number) {
          writer.writeFloat(number);
        } else if (value instanceof Double number) {
          writer.writeDouble(number);
        } else {
          writer.writeBytes((Binary) value);
        }
      }
      writer.getBytes().writeAllTo(bytes);
    }
    return bytes.toByteArray();
  }

  private static ValuesWriter writer(SchemaElement leaf, Encoding encoding) {
    int length = leaf.getType_length();
    return switch (encoding) {
      case RLE -> new RunLengthBitPackingHybridValuesWriter(1, FIRST, MOST, HEAP);
      case DELTA_BINARY_PACKED ->
          leaf.getType() == INT32
              ? new DeltaBinaryPackingValuesWriterForInteger(FIRST, MOST, HEAP)
              : new DeltaBinaryPackingValuesWriterForLong(FIRST, MOST, HEAP);
      case DELTA_LENGTH_BYTE_ARRAY -> new DeltaLengthByteArrayValuesWriter(FIRST, MOST, HEAP);
      case DELTA_BYTE_ARRAY -> new DeltaByteArrayWriter(FIRST, MOST, HEAP);
      case BYTE_STREAM_SPLIT ->
          switch (leaf.getType()) {
            case INT32 -> new IntegerByteStreamSplitValuesWriter(FIRST, MOST, HEAP);
            case INT64 -> new LongByteStreamSplitValuesWriter(FIRST, MOST, HEAP);
            case FLOAT -> new FloatByteStreamSplitValuesWriter(FIRST, MOST, HEAP);
            case DOUBLE -> new DoubleByteStreamSplitValuesWriter(FIRST, MOST, HEAP);
            default -> new FixedLenByteArrayByteStreamSplitValuesWriter(length, FIRST, MOST, HEAP);
          };
      default ->
          switch (leaf.getType()) {
            case BOOLEAN -> new BooleanPlainValuesWriter();
            case FIXED_LEN_BYTE_ARRAY ->
                new FixedLenByteArrayPlainValuesWriter(length, FIRST, MOST, HEAP);
            default -> new PlainValuesWriter(FIRST, MOST, HEAP);
          };
    };
  }
}
