package dev.millrace.engine.flow;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BatchCodec;
import dev.millrace.engine.file.TemporaryFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The part of a queue that is on disk. One thread may write while another reads. */
final class SpilledBatches {
  private final Path folder;
  private @Nullable TemporaryFile file;
  private boolean closed;
  private long readPosition;

  SpilledBatches(Path folder) {
    this.folder = folder;
  }

  void write(Batch batch) {
    ByteBuffer encoded = BatchCodec.encode(batch);
    try {
      file().append(encoded.array(), encoded.arrayOffset(), encoded.limit());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the oldest batch that was written and not yet read. */
  Batch read() {
    try {
      int length = read(Integer.BYTES).getInt();
      return BatchCodec.decode(read(length));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ByteBuffer read(int length) throws IOException {
    byte[] bytes = new byte[length];
    file().read(readPosition, bytes, 0, length);
    readPosition += length;
    return ByteBuffer.wrap(bytes);
  }

  private synchronized TemporaryFile file() throws IOException {
    if (closed) {
      throw new ClosedChannelException();
    }
    if (file == null) {
      file = new TemporaryFile(folder);
    }
    return file;
  }

  synchronized void close() throws IOException {
    closed = true;
    if (file != null) {
      file.close();
    }
  }
}
