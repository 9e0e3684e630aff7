package dev.millrace.engine.cursor;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.file.SpillFile;
import dev.millrace.api.run.Context;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The hashes of rows that may turn out to be near the position, which only the last row settles.
 * Each has a level that rises with its cursor. All but the latest are on disk.
 */
final class SeenRows implements Closeable {
  /** The level of a row that is remembered wherever the position ends. */
  static final double ALWAYS = Double.POSITIVE_INFINITY;

  /** That of a row which is known to be too far behind. */
  static final double NEVER = Double.NEGATIVE_INFINITY;

  private static final int BUFFER_BYTES = 1 << 18;
  private static final int SORTED_AT_ONCE = 1 << 20;

  private final @Nullable Context context;
  private final ByteBuffer latest = ByteBuffer.allocate(BUFFER_BYTES);
  private @Nullable SpillFile earlier;

  SeenRows(@Nullable Context context) {
    this.context = context;
  }

  void add(double level, long hash) {
    if (!latest.hasRemaining()) {
      try {
        if (earlier == null) {
          earlier = requireNonNull(context).spillFile();
        }
        earlier.append(latest.array(), 0, BUFFER_BYTES);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      latest.clear();
    }
    latest.putDouble(level).putLong(hash);
  }

  long countFrom(double level) throws IOException {
    long[] count = {0};
    forEachFrom(level, hash -> count[0]++);
    return count[0];
  }

  /**
   * Returns a header, followed by the sorted hashes from a level up, of which there are so many.
   */
  byte[] sortedFrom(double level, int count, byte[] header) throws IOException {
    ByteBuffer out = ByteBuffer.allocate(header.length + count * Long.BYTES).put(header);
    // Hashes are spread evenly, so their first bits cut them into parts of a size.
    int bits = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(count / SORTED_AT_ONCE));
    for (long part = -(1L << (bits - 1)); part < 1L << (bits - 1); part++) {
      long wanted = part;
      LongStream.Builder found = LongStream.builder();
      forEachFrom(
          level,
          hash -> {
            if (hash >> (Long.SIZE - bits) == wanted) {
              found.add(hash);
            }
          });
      long[] hashes = found.build().toArray();
      Arrays.sort(hashes);
      for (long hash : hashes) {
        out.putLong(hash);
      }
    }
    return out.array();
  }

  private void forEachFrom(double level, LongConsumer action) throws IOException {
    if (earlier != null) {
      byte[] piece = new byte[BUFFER_BYTES];
      for (long at = 0; at < earlier.size(); at += BUFFER_BYTES) {
        requireNonNull(context).checkCancelled();
        earlier.read(at, piece, 0, BUFFER_BYTES);
        forEachIn(ByteBuffer.wrap(piece), level, action);
      }
    }
    forEachIn(latest.duplicate().flip(), level, action);
  }

  private static void forEachIn(ByteBuffer entries, double level, LongConsumer action) {
    while (entries.hasRemaining()) {
      boolean counts = entries.getDouble() >= level;
      long hash = entries.getLong();
      if (counts) {
        action.accept(hash);
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (earlier != null) {
      earlier.close();
    }
  }
}
