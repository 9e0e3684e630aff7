package dev.millrace.transforms.jsoninput;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.zip.GZIPInputStream;

/**
 * A file's content as UTF-8 that is not yet validated. No read waits while it has bytes to give.
 */
final class FileText {
  private static final int GZIP_MARK = 0x1f8b;
  private static final int BIG_ENDIAN_MARK = 0xfeff;
  private static final int LITTLE_ENDIAN_MARK = 0xfffe;
  private static final int BUFFER = 1 << 16;

  private FileText() {}

  static InputStream of(InputStream stored, Charset encoding) throws IOException {
    Marked text = new Marked(stored);
    if (text.mark == GZIP_MARK) {
      text.zipped = true;
      text = new Marked(new GZIPInputStream(text, BUFFER));
    }
    if (encoding.equals(UTF_8)) {
      boolean wide = text.mark == BIG_ENDIAN_MARK || text.mark == LITTLE_ENDIAN_MARK;
      return wide ? new Recoded(text, UTF_16) : text;
    }
    return new Recoded(text, encoding);
  }

  /** A stream whose first two bytes are known. */
  private static final class Marked extends FilterInputStream {
    private final ByteArrayInputStream head;
    private final int mark;
    private boolean zipped;

    Marked(InputStream source) throws IOException {
      super(source);
      byte[] two = source.readNBytes(2);
      head = new ByteArrayInputStream(two);
      mark = two.length < 2 ? -1 : ByteBuffer.wrap(two).getChar();
    }

    @Override
    public int read() throws IOException {
      return (head.available() > 0 ? head : in).read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      return (head.available() > 0 ? head : in).read(bytes, offset, length);
    }

    /** Gzip looks for a further member only if something is available. */
    @Override
    public int available() {
      return zipped ? 1 : 0;
    }
  }

  /** What cannot be decoded becomes a NUL, which JSON never holds, so its row is rejected. */
  private static final class Recoded extends InputStream {
    private final Reader reader;
    private final CharBuffer chars = CharBuffer.allocate(BUFFER);
    private InputStream ready = InputStream.nullInputStream();

    Recoded(InputStream source, Charset encoding) {
      CharsetDecoder decoder = encoding.newDecoder().replaceWith("\0");
      decoder.onMalformedInput(CodingErrorAction.REPLACE);
      decoder.onUnmappableCharacter(CodingErrorAction.REPLACE);
      reader = new InputStreamReader(source, decoder);
    }

    @Override
    public int read() throws IOException {
      return ready().read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      return ready().read(bytes, offset, length);
    }

    /** A decoder gives both halves of a surrogate pair in one read. */
    private InputStream ready() throws IOException {
      if (ready.available() == 0 && reader.read(chars.clear()) > 0) {
        ready = new ByteArrayInputStream(chars.flip().toString().getBytes(UTF_8));
      }
      return ready;
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
