package dev.millrace.cli.data;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A pipe that can be opened again, since what is read of it is kept in a temporary file. */
final class StoredStream implements Closeable {
  private final InputStream pipe;
  private final RandomAccessFile file;

  /** How many bytes have come from the pipe, whether or not they were kept. */
  private long taken;

  /** Reads nothing yet. */
  StoredStream(ReadableByteChannel source, Path folder) throws IOException {
    // A channel, because an interrupt ends a read that waits on one.
    pipe = Channels.newInputStream(source);
    Path path = Files.createTempFile(folder, "millrace-", ".tmp");
    // Unlike a channel, it stays open when a run that reads it is interrupted.
    file = new RandomAccessFile(path.toFile(), "rw");
    if (!path.toFile().delete()) {
      path.toFile().deleteOnExit();
    }
  }

  /**
   * Opens it at its start.
   *
   * @param again whether it may be opened again. If not, no more is kept.
   */
  InputStream open(boolean again) {
    return new InputStream() {
      private long position;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        synchronized (file) {
          int count;
          if (position < taken) {
            file.seek(position);
            count = file.read(bytes, offset, length);
            if (count < 0) {
              throw new IOException("the pipe has been read, and was not kept");
            }
          } else {
            count = pipe.read(bytes, offset, length);
            if (again && count > 0) {
              file.seek(position);
              file.write(bytes, offset, count);
            }
            taken += Math.max(0, count);
          }
          position += Math.max(0, count);
          return count;
        }
      }
    };
  }

  @Override
  public void close() throws IOException {
    try (pipe) {
      file.close();
    }
  }
}
