package dev.millrace.libraries.formats;

import dev.millrace.api.file.ForwardingFile;
import dev.millrace.api.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.OptionalLong;

/** A stream that can be opened again and again, because it is first read to its end. */
public final class Replayed extends ForwardingFile {
  private Replayed(InputFile stream) {
    super(stream);
  }

  /** Returns some files, of which each can be read twice. */
  public static List<InputFile> all(List<InputFile> files) {
    return files.stream().map(file -> file.size().isPresent() ? file : new Replayed(file)).toList();
  }

  @Override
  public OptionalLong size() {
    try (SeekableByteChannel all = channel()) {
      return OptionalLong.of(all.size());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public InputStream open() throws IOException {
    return Channels.newInputStream(channel());
  }
}
