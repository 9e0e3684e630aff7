package dev.millrace.engine.file;

import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.StatedCharset;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A stream kept in a nameless temporary file, so that it can be read again and in any order. No
 * more of it is taken than has been asked for.
 */
final class Spool implements InputFile {
  private static final int BUFFER_BYTES = 1 << 16;

  private final String name;
  private final InputStream source;
  private final long statedSize;
  private final TemporaryFile file;
  private volatile boolean whole;

  /** A stream that has failed may then seem to have ended. */
  private @Nullable IOException failure;

  /** Takes a size of -1 if it is not known. */
  Spool(String name, InputStream source, long statedSize, TemporaryFile file) {
    this.name = name;
    this.source = source;
    this.statedSize = statedSize;
    this.file = file;
  }

  /** Takes in the stream until it has ended or some size is reached. */
  synchronized Spool fillTo(long size) throws IOException {
    byte[] buffer = null;
    while (!whole && file.size() < size) {
      if (failure != null) {
        throw failure;
      }
      buffer = buffer == null ? new byte[BUFFER_BYTES] : buffer;
      try {
        int count = source.read(buffer);
        if (count < 0) {
          source.close();
          whole = true;
        } else {
          file.append(buffer, 0, count);
        }
      } catch (IOException e) {
        failure = e;
      }
    }
    return this;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public OptionalLong size() {
    long size = whole ? file.size() : statedSize;
    return size < 0 ? OptionalLong.empty() : OptionalLong.of(size);
  }

  @Override
  public Optional<Charset> charset() throws IOException {
    return source instanceof StatedCharset stated ? stated.charset() : Optional.empty();
  }

  @Override
  public InputStream open() {
    return new InputStream() {
      private final View view = new View();

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        try {
          fillTo(view.position() + length);
        } catch (IOException e) {
          throw new FileProblem("cannot read " + name, e, "");
        }
        return length == 0 ? 0 : view.read(ByteBuffer.wrap(bytes, offset, length));
      }
    };
  }

  @Override
  public SeekableByteChannel channel() throws IOException {
    fillTo(Long.MAX_VALUE);
    return new View();
  }

  /** Leaves the file open. */
  private final class View extends ReadOnlyChannel {
    @Override
    protected int read(long from, byte[] bytes, int offset, int length) throws IOException {
      file.read(from, bytes, offset, length);
      return length;
    }

    @Override
    public long size() {
      return file.size();
    }
  }
}
