package dev.millrace.transforms.csvinput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.file.InputFile;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalLong;

/** Gives one piece for each read. If it stays open, a read that would have to wait is a fault. */
final class Pipe extends InputStream {
  private final boolean closes;
  private final Deque<ByteArrayInputStream> pieces = new ArrayDeque<>();

  Pipe(boolean closes, byte[]... pieces) {
    this.closes = closes;
    for (byte[] piece : pieces) {
      this.pieces.add(new ByteArrayInputStream(piece));
    }
  }

  InputFile asFile() {
    return new InputFile() {
      @Override
      public String name() {
        return "pipe";
      }

      @Override
      public OptionalLong size() {
        return OptionalLong.empty();
      }

      @Override
      public InputStream open() {
        return Pipe.this;
      }

      @Override
      public SeekableByteChannel channel() {
        throw new AssertionError("a pipe must be read as it arrives");
      }
    };
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) {
    while (!pieces.isEmpty() && pieces.peek().available() == 0) {
      pieces.remove();
    }
    if (length == 0) {
      return 0;
    }
    if (pieces.isEmpty()) {
      assertThat(closes).as("a read waited for more input").isTrue();
      return -1;
    }
    return pieces.peek().read(bytes, offset, length);
  }
}
