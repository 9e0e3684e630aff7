package dev.millrace.libraries.aggregates;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.run.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbered strings of bytes, which start empty and can grow. They reserve their own memory. When it
 * is refused they move to a file, because a group that is already in memory can go nowhere else.
 */
final class ByteStrings implements AutoCloseable {
  /** What a string may hold unreserved, so that each visit to all of them moves enough to pay. */
  private static final int GRACE = 16;

  static final int BYTES = 3 * Integer.BYTES + Long.BYTES + GRACE;

  private static final int ARRAY_OVERHEAD = 24;

  /** A piece in the file starts with where the piece before it is, and its own length. */
  private static final int HEADER = Long.BYTES + Integer.BYTES;

  private static final byte[] EMPTY = {};

  private final Context context;

  // A string is its pieces in the file, if it has any, and then its tail in memory.
  private long[] lastPieces = {};
  private int[] filedLengths = {};
  private byte[][] tails = {};
  private int[] tailLengths = {};

  private @Nullable SpillFile file;
  private long held;
  private long reserved;

  ByteStrings(Context context) {
    this.context = context;
  }

  int size() {
    return tails.length;
  }

  void grow(int strings) {
    int before = size();
    lastPieces = Arrays.copyOf(lastPieces, strings);
    filedLengths = Arrays.copyOf(filedLengths, strings);
    tailLengths = Arrays.copyOf(tailLengths, strings);
    tails = Arrays.copyOf(tails, strings);
    Arrays.fill(tails, before, strings, EMPTY);
  }

  void set(int string, byte[] data, int start, int end) {
    filedLengths[string] = 0;
    tailLengths[string] = 0;
    append(string, data, start, end);
  }

  void append(int string, byte[] data, int start, int end) {
    byte[] tail = tails[string];
    int at = tailLengths[string];
    int length = at + end - start;
    if (length > tail.length) {
      tails[string] = Arrays.copyOf(tail, Math.max(length, at + at / 2));
      held += tails[string].length - tail.length + (tail.length == 0 ? ARRAY_OVERHEAD : 0);
    }
    System.arraycopy(data, start, tails[string], at, end - start);
    tailLengths[string] = length;
    long lacking = held - reserved - context.batchBytes() - (long) GRACE * size();
    if (lacking > 0) {
      reserve(lacking + context.batchBytes());
    }
  }

  /** Compares a string with some bytes, unsigned. */
  int compare(int string, byte[] data, int start, int end) {
    return Arrays.compareUnsigned(bytes(string), 0, length(string), data, start, end);
  }

  /** Adds a string to a column, and returns its length. */
  int write(int string, BytesColumn.Builder into) {
    into.add(bytes(string), 0, length(string));
    return length(string);
  }

  int length(int string) {
    return filedLengths[string] + tailLengths[string];
  }

  /** Returns an array that starts with a string. It must not be changed or kept. */
  byte[] bytes(int string) {
    try {
      return filedLengths[string] == 0 ? tails[string] : read(string);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private byte[] read(int string) throws IOException {
    SpillFile pieces = Objects.requireNonNull(file);
    byte[] whole = new byte[length(string)];
    int end = filedLengths[string];
    System.arraycopy(tails[string], 0, whole, end, tailLengths[string]);
    ByteBuffer header = ByteBuffer.allocate(HEADER);
    for (long piece = lastPieces[string]; end > 0; piece = header.getLong(0)) {
      pieces.read(piece, header.array(), 0, HEADER);
      int length = header.getInt(Long.BYTES);
      end -= length;
      pieces.read(piece + HEADER, whole, end, length);
    }
    return whole;
  }

  private void reserve(long bytes) {
    if (context.memory().tryReserve(bytes)) {
      reserved += bytes;
      return;
    }
    try {
      moveTailsToFile();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void moveTailsToFile() throws IOException {
    if (file == null) {
      file = context.spillFile();
    }
    ByteBuffer buffer = ByteBuffer.allocate(HEADER + context.batchBytes());
    for (int string = 0; string < size(); string++) {
      int length = tailLengths[string];
      if (length > 0) {
        if (buffer.remaining() < HEADER + length) {
          flush(buffer, file);
        }
        long piece = file.size() + buffer.position();
        buffer.putLong(lastPieces[string]).putInt(length);
        if (length <= buffer.remaining()) {
          buffer.put(tails[string], 0, length);
        } else {
          flush(buffer, file);
          file.append(tails[string], 0, length);
        }
        lastPieces[string] = piece;
        filedLengths[string] += length;
        tailLengths[string] = 0;
      }
      tails[string] = EMPTY;
    }
    flush(buffer, file);
    held = 0;
  }

  private static void flush(ByteBuffer buffer, SpillFile file) throws IOException {
    file.append(buffer.array(), buffer.arrayOffset(), buffer.position());
    buffer.clear();
  }

  @Override
  public void close() {
    context.memory().release(reserved);
    reserved = 0;
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
