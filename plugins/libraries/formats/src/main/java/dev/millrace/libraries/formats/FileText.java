package dev.millrace.libraries.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Failure;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A file's content as UTF-8, unzipped and transcoded as needed, and not yet validated. */
public final class FileText implements Closeable {
  private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};
  private static final int GZIP_BUFFER = 1 << 16;

  private final InputFile file;
  private final Charset encoding;
  private final InputStream stored;
  private @Nullable InputStream text;
  private long bytesRead;

  /** Opens the file. Gzip is recognised by its content. */
  public FileText(InputFile file, Charset encoding) throws IOException {
    this.file = file;
    this.encoding = encoding;
    stored = file.open();
  }

  /** Returns the name to use in messages. */
  public String name() {
    return file.name();
  }

  /** Returns whether a read may have to wait for whoever writes the file. */
  public boolean isStream() {
    return file.size().isEmpty();
  }

  /**
   * Returns whether what has been read can be read again, at the same offsets, in the file itself.
   */
  public boolean isAsStored() {
    return !isStream() && text instanceof PushbackInputStream;
  }

  /** Returns how much of the file, as it is stored, has been read. */
  public long bytesRead() {
    return bytesRead;
  }

  /** Reads like an {@link InputStream}, and returns as soon as some bytes have arrived. */
  public int read(byte[] bytes, int offset, int length) throws IOException {
    try {
      if (text == null) {
        InputStream plain = unzipped();
        text = encoding.equals(UTF_8) ? plain : new Transcoder(plain, encoding);
      }
      return text.read(bytes, offset, length);
    } catch (ZipException | EOFException e) {
      throw new Failure(name() + ": the gzip data is damaged or cut short", e);
    }
  }

  /** Returns a failure that names a line of the file. */
  public Failure failure(long line, String cause) {
    return new Failure(name() + ":" + line + ": " + cause);
  }

  private InputStream unzipped() throws IOException {
    byte[] magic = stored.readNBytes(GZIP_MAGIC.length);
    boolean zipped = Arrays.equals(magic, GZIP_MAGIC);
    PushbackInputStream whole =
        new PushbackInputStream(stored, GZIP_MAGIC.length) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            // Bytes that were pushed back go out alone, so that this never waits while it has some.
            int waiting = buf.length - pos;
            int count = super.read(bytes, offset, waiting > 0 ? Math.min(waiting, length) : length);
            bytesRead += Math.max(0, count);
            return count;
          }

          @Override
          public int available() {
            // GZIPInputStream silently drops any further members if it is told 0.
            return zipped ? 1 : 0;
          }
        };
    whole.unread(magic);
    return zipped ? new GZIPInputStream(whole, GZIP_BUFFER) : whole;
  }

  @Override
  public void close() throws IOException {
    (text == null ? stored : text).close();
  }
}
