package dev.millrace.engine.file;

import dev.millrace.api.file.ForwardingFile;
import dev.millrace.api.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** A file whose digest is taken while a format reads it, so that it need not be fetched again. */
final class DigestedFile extends ForwardingFile {
  private volatile @Nullable FileDigest digest;

  DigestedFile(InputFile file) {
    super(file);
  }

  /** Reads it now, unless something has from its start to its end. */
  FileDigest digest() throws IOException {
    FileDigest known = digest;
    if (known == null) {
      known = FileDigest.of(file.open());
      digest = known;
    }
    return known;
  }

  @Override
  public InputStream open() throws IOException {
    return digest == null ? new Digesting(file.open()) : file.open();
  }

  private final class Digesting extends InputStream {
    private final InputStream in;
    private final MessageDigest sha = FileDigest.start();
    private long size;

    Digesting(InputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = in.read(bytes, offset, length);
      if (count >= 0) {
        sha.update(bytes, offset, count);
        size += count;
      } else if (digest == null) {
        digest = FileDigest.of(size, sha);
      }
      return count;
    }

    @Override
    public int available() throws IOException {
      return in.available();
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
