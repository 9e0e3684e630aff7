package dev.millrace.api.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.OptionalLong;

/** A file that is another in all but what its subclass overrides. */
public abstract class ForwardingFile implements InputFile {
  protected final InputFile file;

  protected ForwardingFile(InputFile file) {
    this.file = file;
  }

  @Override
  public InputStream open() throws IOException {
    return file.open();
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public OptionalLong size() {
    return file.size();
  }

  @Override
  public SeekableByteChannel channel() throws IOException {
    return file.channel();
  }

  @Override
  public Optional<RemoteFile> remote() {
    return file.remote();
  }

  @Override
  public boolean isInArchive() {
    return file.isInArchive();
  }

  @Override
  public Optional<Charset> charset() throws IOException {
    return file.charset();
  }

  @Override
  public Codec codec(Compression compression) throws IOException {
    return file.codec(compression);
  }
}
