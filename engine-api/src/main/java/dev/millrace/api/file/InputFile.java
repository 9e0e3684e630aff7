package dev.millrace.api.file;

import dev.millrace.api.Planning;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A file or stream to read, from {@link Planning#reads}. If its name shows a {@link Compression},
 * this is what it holds once it is unpacked.
 */
public interface InputFile extends StatedCharset {
  /** Returns the name to use in messages. */
  String name();

  /**
   * Returns the size in bytes, or nothing if that is not known. It may then be a stream such as a
   * pipe, which opens only once.
   */
  OptionalLong size();

  /**
   * Opens it at its start. The stream is not buffered, a read returns as soon as some bytes have
   * arrived, and an interrupt ends a read that waits. The caller closes it.
   */
  InputStream open() throws IOException;

  /**
   * Opens it for reading in any order, as often as needed. A stream is first read to its end, into
   * a temporary file. The caller closes the channel.
   */
  SeekableByteChannel channel() throws IOException;

  /** Returns it as a file on a server, if its bytes are fetched from one as they are read. */
  default Optional<RemoteFile> remote() {
    return Optional.empty();
  }

  /** Returns whether it is in an archive, so that {@link #channel} must first unpack all of it. */
  default boolean isInArchive() {
    return false;
  }

  /** Returns what a {@link DecompressingStream} unpacks it with. The engine's files have all. */
  default Codec codec(Compression compression) throws IOException {
    if (compression != Compression.GZIP) {
      throw new FileProblem(compression.label() + " cannot be unpacked here");
    }
    return new GzipCodec();
  }

  /**
   * Returns it as it is stored, on its own or in an archive, for a format that sees to compression
   * by itself.
   */
  default InputFile stored() {
    return this;
  }
}
