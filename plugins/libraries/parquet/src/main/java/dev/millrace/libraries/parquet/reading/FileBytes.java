package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.RemoteFile;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import org.apache.parquet.format.RowGroup;

/** An open file, which one thread reads at any position. */
interface FileBytes extends Closeable {
  /** Opens a file in order to read its footer. */
  static FileBytes forFooter(InputFile file) throws IOException {
    RemoteFile remote = file.remote().orElse(null);
    return remote != null ? FetchedBytes.forFooter(remote) : new Local(file.channel());
  }

  /** Opens a file in order to read some columns of a row group. */
  static FileBytes forGroup(InputFile file, RowGroup group, List<FieldSource> picks)
      throws IOException {
    RemoteFile remote = file.remote().orElse(null);
    return remote != null ? FetchedBytes.forGroup(remote, group, picks) : new Local(file.channel());
  }

  long size() throws IOException;

  /** Fills the start of an array. */
  void read(long position, byte[] into, int length) throws IOException;

  default byte[] bytes(long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    read(position, bytes, length);
    return bytes;
  }

  /** One on a disk, where small reads cost little. */
  record Local(SeekableByteChannel channel) implements FileBytes {
    @Override
    public long size() throws IOException {
      return channel.size();
    }

    @Override
    public void read(long position, byte[] into, int length) throws IOException {
      channel.position(position);
      // In pieces, since a channel copies each read through a native buffer that it then keeps.
      for (int at = 0; at < length; ) {
        int read = channel.read(ByteBuffer.wrap(into, at, Math.min(length - at, 1 << 18)));
        if (read < 0) {
          throw new EOFException("the file is shorter than it was");
        }
        at += read;
      }
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
