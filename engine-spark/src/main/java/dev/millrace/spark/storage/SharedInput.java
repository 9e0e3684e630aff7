package dev.millrace.spark.storage;

import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.OptionalLong;
import java.util.function.IntConsumer;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/**
 * A file to read.
 *
 * @param meter hears how many bytes each read has taken
 */
record SharedInput(StoredFile file, Storage storage, IntConsumer meter) implements InputFile {
  @Override
  public String name() {
    return file.name();
  }

  @Override
  public OptionalLong size() {
    return OptionalLong.of(file.size());
  }

  @Override
  public InputStream open() throws IOException {
    return Channels.newInputStream(channel());
  }

  @Override
  public SeekableByteChannel channel() throws IOException {
    Path path = new Path(file.address());
    if (!file.isUnchangedIn(storage.status(path).orElseThrow(this::missing))) {
      throw new Failure(name() + " has changed since the run began");
    }
    return new View(storage.of(path).open(path));
  }

  private Failure missing() {
    return new Failure(
        name() + " is not there on this node; put it on storage that all nodes share");
  }

  private final class View implements SeekableByteChannel {
    private final FSDataInputStream in;
    private long position;
    private boolean open = true;

    View(FSDataInputStream in) {
      this.in = in;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
      if (position >= file.size()) {
        return -1;
      }
      if (in.getPos() != position) {
        in.seek(position);
      }
      ByteBuffer heap = into.hasArray() ? into : ByteBuffer.allocate(into.remaining());
      int count = in.read(heap.array(), heap.arrayOffset() + heap.position(), heap.remaining());
      if (count > 0) {
        if (into.hasArray()) {
          into.position(into.position() + count);
        } else {
          into.put(heap.limit(count));
        }
        position += count;
        meter.accept(count);
      }
      return count;
    }

    @Override
    public long position() {
      return position;
    }

    @Override
    public SeekableByteChannel position(long to) {
      position = to;
      return this;
    }

    @Override
    public long size() {
      return file.size();
    }

    @Override
    public int write(ByteBuffer from) {
      throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
      throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
      return open;
    }

    @Override
    public void close() throws IOException {
      open = false;
      in.close();
    }
  }
}
