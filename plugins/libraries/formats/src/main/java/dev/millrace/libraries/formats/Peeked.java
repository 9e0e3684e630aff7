package dev.millrace.libraries.formats;

import dev.millrace.api.file.Codec;
import dev.millrace.api.file.Compression;
import dev.millrace.api.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.OptionalLong;

/** A file of which only the start will be read, so that even a stream is not used up. */
public record Peeked(InputFile file) implements InputFile {
  @Override
  public String name() {
    return file.name();
  }

  @Override
  public OptionalLong size() {
    return file.size();
  }

  @Override
  public InputStream open() throws IOException {
    return file.peek();
  }

  @Override
  public SeekableByteChannel channel() throws IOException {
    return file.channel();
  }

  @Override
  public Codec codec(Compression compression) throws IOException {
    return file.codec(compression);
  }

  @Override
  public Optional<Charset> charset() throws IOException {
    return file.charset();
  }
}
