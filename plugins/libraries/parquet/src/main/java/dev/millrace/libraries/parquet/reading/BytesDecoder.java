package dev.millrace.libraries.parquet.reading;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.Words;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/** Decodes binary values, and text, which it checks. */
final class BytesDecoder extends Decoder {
  static final Decoder TEXT = new BytesDecoder(Type.TEXT);
  static final Decoder BINARY = new BytesDecoder(Type.BINARY);

  private static final int QUOTED_BYTES = 100;
  private static final int CHECKED_CHARACTERS = 1 << 10;

  private BytesDecoder(Type type) {
    super(type);
  }

  @Override
  @Nullable String add(StoredValues values, int row, Column.Builder into) {
    ByteBuffer value = values.buffer(row);
    if (type() == Type.TEXT && !isUtf8(value.duplicate())) {
      ByteBuffer start = value.slice(value.position(), Math.min(value.remaining(), QUOTED_BYTES));
      return Failure.quote(UTF_8.decode(start).toString())
          + " is not valid UTF-8; to get its bytes, give the column the type binary in `fields`";
    }
    ((BytesColumn.Builder) into).add(values.bytes(), value.position(), value.limit());
    return null;
  }

  @Override
  @Nullable Column atOnce(StoredValues values) {
    return type() == Type.BINARY || areText(values.bytes(), values.offsets(), values.size())
        ? BytesColumn.wrap(type(), values.bytes(), values.offsets(), values.size(), values.nulls())
        : null;
  }

  /** Each value is valid if all are when joined, and none starts within a character. */
  private static boolean areText(byte[] bytes, int[] offsets, int size) {
    if (isAscii(bytes, offsets[size])) {
      return true;
    }
    for (int row = 0; row < size; row++) {
      if ((bytes[offsets[row]] & 0xc0) == 0x80) {
        return false;
      }
    }
    return isUtf8(ByteBuffer.wrap(bytes, 0, offsets[size]));
  }

  private static boolean isAscii(byte[] bytes, int length) {
    long all = 0;
    for (int at = 0; at < length; at += Long.BYTES) {
      all |= Words.word(bytes, at);
    }
    return (all & Words.HIGH_BITS) == 0;
  }

  private static boolean isUtf8(ByteBuffer bytes) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    CharBuffer characters =
        CharBuffer.allocate(Math.min(bytes.remaining() + 2, CHECKED_CHARACTERS));
    CoderResult result;
    do {
      result = decoder.decode(bytes, characters.clear(), true);
    } while (result.isOverflow());
    return !result.isError();
  }
}
