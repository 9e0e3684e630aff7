package dev.millrace.transforms.xmlinput;

import dev.millrace.api.file.ForwardingFile;
import dev.millrace.api.file.InputFile;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;

/** Holds the first bytes of some files, so that a look at them costs no second read. */
final class HeldStarts implements Closeable {
  private static final int MOST_BYTES = 1 << 20;

  /** Opening a file takes time too, so a smaller one counts as this large. */
  private static final int LEAST_BYTES = 1 << 10;

  private final List<InputFile> starts = new ArrayList<>();
  private final List<InputFile> files;

  /** What is left of the last file that it has opened. */
  private InputStream rest = InputStream.nullInputStream();

  HeldStarts(List<InputFile> all) {
    files = new ArrayList<>(all);
  }

  /** Reads the first files, of which the last may be cut off anywhere. Call it once. */
  List<InputFile> readStarts() throws IOException {
    for (int room = MOST_BYTES; room > 0 && starts.size() < files.size(); ) {
      InputFile file = files.get(starts.size());
      rest = file.open();
      byte[] start = rest.readNBytes(room);
      if (start.length < room) {
        rest.close();
        rest = InputStream.nullInputStream();
      }
      files.set(starts.size(), new Held(file, start, rest));
      starts.add(new Held(file, start, InputStream.nullInputStream()));
      room -= Math.max(LEAST_BYTES, start.length);
    }
    return starts;
  }

  /** Returns all the files, whole. Each opens once. */
  List<InputFile> files() {
    return files;
  }

  @Override
  public void close() throws IOException {
    rest.close();
  }

  private static final class Held extends ForwardingFile {
    private final byte[] start;
    private final InputStream rest;

    Held(InputFile file, byte[] start, InputStream rest) {
      super(file);
      this.start = start;
      this.rest = rest;
    }

    @Override
    public InputStream open() {
      return new SequenceInputStream(new ByteArrayInputStream(start), rest);
    }
  }
}
