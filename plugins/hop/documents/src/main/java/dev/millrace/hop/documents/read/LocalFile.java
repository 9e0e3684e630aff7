package dev.millrace.hop.documents.read;

import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;

/** A file whose name is known only during the run. */
record LocalFile(Path path) implements InputFile {
  LocalFile {
    if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
      throw new Failure(path + " is missing, is no file, or cannot be read");
    }
  }

  @Override
  public String name() {
    return path.toString();
  }

  @Override
  public OptionalLong size() {
    return OptionalLong.of(path.toFile().length());
  }

  @Override
  public InputStream open() throws IOException {
    return Files.newInputStream(path);
  }

  @Override
  public SeekableByteChannel channel() throws IOException {
    return Files.newByteChannel(path);
  }
}
