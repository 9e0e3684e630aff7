package dev.millrace.engine.file;

import dev.millrace.api.file.DecompressingStream;
import dev.millrace.api.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What can be read only from its start: standard input, a device, a named pipe, or the content of a
 * compressed file. It is not kept, unless a channel asks for all of it.
 */
final class Pipe implements InputFile {

  /** Opens the stream. */
  interface Source {
    InputStream open() throws IOException;
  }

  private final String name;
  private final Source source;
  private final Spools spools;
  private final Runnable beforeFirstUse;
  private InputFile stored = this;
  private boolean used;
  private @Nullable Spool spool;

  Pipe(String name, Source source, Spools spools, Runnable beforeFirstUse) {
    this.name = name;
    this.source = source;
    this.spools = spools;
    this.beforeFirstUse = beforeFirstUse;
  }

  /** Returns the content of a file that may be compressed. */
  static Pipe unpacking(InputFile file, Spools spools) {
    Source content = () -> new DecompressingStream(file);
    Pipe pipe = new Pipe(file.name(), content, spools, () -> {});
    pipe.stored = file;
    return pipe;
  }

  @Override
  public InputFile stored() {
    return stored;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public OptionalLong size() {
    return OptionalLong.empty();
  }

  @Override
  public synchronized InputStream open() throws IOException {
    return spool == null ? openSource() : spool.open();
  }

  @Override
  public synchronized SeekableByteChannel channel() throws IOException {
    if (spool == null) {
      spool = spools.keep(name, openSource(), -1);
    }
    return spool.channel();
  }

  private InputStream openSource() throws IOException {
    if (!used) {
      beforeFirstUse.run();
      used = true;
    }
    return source.open();
  }
}
