package dev.millrace.libraries.parquet.reading;

import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;

import dev.millrace.libraries.formats.Words;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;

/** A cursor over the values of a page, in one encoding. Bytes that make no sense make it throw. */
interface PageValues {
  /** Opens values in any encoding that needs no dictionary. */
  static PageValues of(Encoding encoding, SchemaElement leaf, PageBytes bytes, int entries) {
    var type = leaf.getType();
    boolean isBoolean = type == org.apache.parquet.format.Type.BOOLEAN;
    if (encoding == Encoding.PLAIN) {
      return plain(leaf, bytes);
    } else if (encoding == Encoding.RLE && isBoolean) {
      return new Booleans(new Runs(bytes.slice(bytes.int32()), 1));
    } else if (encoding == Encoding.DELTA_BINARY_PACKED && (type == INT32 || type == INT64)) {
      return new DeltaNumbers(bytes, type == INT32);
    } else if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && type == BYTE_ARRAY) {
      return new DeltaBytes(bytes, entries, false);
    } else if (encoding == Encoding.DELTA_BYTE_ARRAY
        && (type == BYTE_ARRAY || type == FIXED_LEN_BYTE_ARRAY)) {
      return new DeltaBytes(bytes, entries, true);
    } else if (encoding == Encoding.BYTE_STREAM_SPLIT && !isBoolean && type != BYTE_ARRAY) {
      return plain(leaf, interleaved(bytes, width(leaf)));
    }
    throw new IllegalArgumentException(encoding + " is no encoding for " + type);
  }

  static PageValues plain(SchemaElement leaf, PageBytes bytes) {
    return switch (leaf.getType()) {
      case BOOLEAN -> new Booleans(Runs.packed(bytes, 1));
      case INT32, INT64, FLOAT, DOUBLE -> new PlainNumbers(bytes, width(leaf));
      case INT96, FIXED_LEN_BYTE_ARRAY -> new FixedBytes(bytes, width(leaf));
      case BYTE_ARRAY -> new PlainBytes(bytes);
    };
  }

  /** Returns the bytes that a value takes by itself, or 0 if that varies. */
  static int width(SchemaElement leaf) {
    return switch (leaf.getType()) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> Long.BYTES + Integer.BYTES;
      case FIXED_LEN_BYTE_ARRAY -> leaf.getType_length();
      case BYTE_ARRAY -> 0;
    };
  }

  /** Puts values together that are stored as all their first bytes, all their second, and so on. */
  private static PageBytes interleaved(PageBytes streams, int width) {
    int length = streams.remaining();
    if (length % width != 0) {
      throw new IllegalArgumentException("the streams differ in length");
    }
    byte[] plain = new byte[length + Words.SLACK];
    int from = streams.take(length);
    for (int stream = 0; stream < width; stream++) {
      for (int at = stream; at < length; at += width) {
        plain[at] = streams.array[from++];
      }
    }
    return new PageBytes(plain, 0, length);
  }

  /** Adds the next values. */
  void read(int count, StoredValues into);

  /** Adds the values at some places ahead, and moves past the last. */
  default void pick(Selection places, StoredValues into) {
    long here = 0;
    for (int first = 0, next = 1; first < places.size(); first = next++) {
      while (next < places.size() && places.get(next) == places.get(next - 1) + 1) {
        next++;
      }
      skip((int) (places.get(first) - here));
      read(next - first, into);
      here = places.get(next - 1) + 1;
    }
  }

  void skip(int count);

  /** Returns how many of some next values, at least one, can be read to get about so many bytes. */
  default int fitting(int count, long bytes) {
    return count;
  }
}
