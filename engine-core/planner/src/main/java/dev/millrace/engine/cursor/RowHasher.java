package dev.millrace.engine.cursor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;

/**
 * Gives a row 64 bits by which later runs know it. These are stored, so the way must never change.
 * It goes by the values' text, so that a column may widen.
 */
final class RowHasher {
  private final int[] columns;
  private final MessageDigest digest;
  private final ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);

  RowHasher(List<Field> fields, List<String> names) {
    columns = names.stream().mapToInt(name -> Field.indexIn(fields, name)).toArray();
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }

  long hash(Batch batch, int row) {
    for (int index : columns) {
      Column column = batch.column(index);
      if (column.isNull(row)) {
        digest.update(length.putInt(0, -1).array());
      } else if (column instanceof BytesColumn bytes) {
        add(bytes.data(), bytes.start(row), bytes.length(row));
      } else {
        Object value = column.get(row);
        add(
            value instanceof BigDecimal exact
                ? exact.stripTrailingZeros().toPlainString()
                : value instanceof Double number
                    ? Double.toHexString(number)
                    : String.valueOf(value));
      }
    }
    return ByteBuffer.wrap(digest.digest()).getLong();
  }

  long hash(String record) {
    add(record);
    return ByteBuffer.wrap(digest.digest()).getLong();
  }

  private void add(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    add(bytes, 0, bytes.length);
  }

  private void add(byte[] bytes, int start, int count) {
    digest.update(length.putInt(0, count).array());
    digest.update(bytes, start, count);
  }
}
