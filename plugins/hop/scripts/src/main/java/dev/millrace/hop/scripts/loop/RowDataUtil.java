package dev.millrace.hop.scripts.loop;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes arrays for rows, under the name that scripts know. Like Hop's, they have room to spare. */
public final class RowDataUtil {
  private static final int SPARE = 10;

  private RowDataUtil() {}

  public static @Nullable Object[] allocateRowData(int size) {
    return new Object[size + SPARE];
  }

  public static @Nullable Object[] createResizedCopy(@Nullable Object @Nullable [] row, int size) {
    return row == null
        ? allocateRowData(size)
        : Arrays.copyOf(row, Math.max(row.length, size + SPARE));
  }

  public static @Nullable Object[] resizeArray(@Nullable Object @Nullable [] row, int size) {
    return (row != null && row.length >= size) ? row : createResizedCopy(row, size);
  }

  public static @Nullable Object[] addValueData(
      @Nullable Object[] row, int index, @Nullable Object value) {
    @Nullable Object[] resized = resizeArray(row, index + 1);
    resized[index] = value;
    return resized;
  }
}
