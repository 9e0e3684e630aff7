package dev.millrace.libraries.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;

/**
 * Turns text in some encoding into UTF-8. What cannot be decoded becomes a byte that UTF-8 never
 * has, so that it is rejected with its row, in its turn.
 */
final class Transcoder extends InputStream {
  private static final String LONE_SURROGATE = "\udc00";
  private static final byte NEVER_UTF_8 = (byte) 0xff;
  private static final int CHARS = 1 << 15;

  private final Reader reader;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final CharBuffer chars = CharBuffer.allocate(CHARS);
  private final ByteBuffer encoded = ByteBuffer.allocate(3 * CHARS).limit(0);

  Transcoder(InputStream source, Charset encoding) {
    reader =
        new InputStreamReader(
            source,
            encoding
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(LONE_SURROGATE));
  }

  @Override
  public int read() throws IOException {
    return fill() ? encoded.get() & 0xff : -1;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, encoded.remaining());
    encoded.get(bytes, offset, count);
    return count;
  }

  private boolean fill() throws IOException {
    while (!encoded.hasRemaining()) {
      if (reader.read(chars) < 0) {
        return false;
      }
      chars.flip();
      encoded.clear();
      while (encoder.encode(chars, encoded, false).isError()) {
        chars.get();
        encoded.put(NEVER_UTF_8);
      }
      chars.compact();
      encoded.flip();
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
