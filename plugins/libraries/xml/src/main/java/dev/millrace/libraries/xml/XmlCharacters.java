package dev.millrace.libraries.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.libraries.formats.MarkedText;
import dev.millrace.libraries.formats.Utf8;
import dev.millrace.libraries.formats.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file's characters, for the parser. The parser's own decoding would replace bytes that most
 * encodings do not have, and could not be told another encoding than the declared one.
 */
public final class XmlCharacters extends Reader {
  /** Thrown with a message for users, to which the parser's line is added. */
  static final class Unreadable extends IOException {
    Unreadable(String message) {
      super(message);
    }
  }

  static final int BUFFER = 1 << 15;

  private static final int LONGEST_DECLARATION = 256;
  private static final int MOST_RECALLED = 1 << 18;
  private static final Pattern DECLARED =
      Pattern.compile("<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"']([A-Za-z][\\w.:-]*)[\"']");

  private final InputStream content;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes = ByteBuffer.wrap(new byte[BUFFER + Words.SLACK]).slice(0, BUFFER);
  private boolean ended;
  private long count;
  private long allowed = Long.MAX_VALUE;
  private String excess = "";

  /** The last characters that were read, if they are kept. */
  private final @Nullable CharBuffer recent;

  /**
   * Reads the start of a file, to find its encoding.
   *
   * @param encoding null if neither the user nor the storage has named one
   * @param recalls whether {@link #recall} will be asked
   */
  public XmlCharacters(InputStream file, @Nullable Charset encoding, boolean recalls)
      throws IOException {
    MarkedText marked = MarkedText.of(file, UTF_8);
    content = marked.content();
    bytes.put(content.readNBytes(LONGEST_DECLARATION)).flip();
    Charset charset =
        marked.mark().length > 0 ? marked.encoding() : encoding != null ? encoding : declared();
    decoder = charset.newDecoder();
    recent = recalls ? CharBuffer.allocate(4 * MOST_RECALLED) : null;
  }

  private Charset declared() throws Unreadable {
    String start = new String(bytes.array(), 0, bytes.limit(), ISO_8859_1);
    if (start.startsWith("<\0") || start.startsWith("\0<")) {
      return start.startsWith("<") ? UTF_16LE : UTF_16BE;
    }
    Matcher declared = DECLARED.matcher(start);
    if (!declared.lookingAt()) {
      return UTF_8;
    } else if (!Charset.isSupported(declared.group(1))) {
      throw new Unreadable(
          "the file declares the unknown encoding %s; set `encoding`".formatted(declared.group(1)));
    }
    Charset charset = Charset.forName(declared.group(1));
    // Programs that build the text in memory declare UTF-16, and then save it as UTF-8.
    return new String(bytes.array(), 0, 2, charset).equals("<?") ? charset : UTF_8;
  }

  /** Returns how many have been read. */
  long count() {
    return count;
  }

  /** Lets about so many more be read, which bounds what the parser holds for its next event. */
  void allow(int more, String otherwise) {
    allowed = count + more;
    excess = otherwise;
  }

  /** Returns the text between two offsets, or null if it is long or not there. */
  @Nullable CharBuffer recall(long from, long to) {
    if (recent == null
        || to < from
        || to - from > MOST_RECALLED
        || count - from > recent.position()) {
      return null;
    }
    return CharBuffer.wrap(
        recent.array(), recent.position() - (int) (count - from), (int) (to - from));
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException();
    } else if (count > allowed) {
      throw new Unreadable(excess);
    }
    int read = decode(CharBuffer.wrap(into, offset, Math.min(length, BUFFER))) - offset;
    if (recent != null) {
      if (recent.remaining() < read) {
        recent.flip().position(recent.limit() - 2 * MOST_RECALLED).compact();
      }
      recent.put(into, offset, read);
    }
    count += read;
    return read == 0 ? -1 : read;
  }

  /** Returns where the characters end. Those before a bad byte go out first, to show its line. */
  private int decode(CharBuffer out) throws IOException {
    int start = out.position();
    while (true) {
      if (decoder.charset().equals(UTF_8) && decodeUtf8(out)) {
        return out.position();
      }
      CoderResult result = decoder.decode(bytes, out, ended);
      if (out.position() == start && result.isError()) {
        throw new Unreadable(
            "the file is not valid %s; set `encoding` to the one that it has, such as %s"
                .formatted(
                    decoder.charset(), decoder.charset().equals(UTF_8) ? "windows-1252" : "UTF-8"));
      } else if (out.position() > start || ended) {
        return out.position();
      }
      bytes.compact();
      int read = content.read(bytes.array(), bytes.position(), bytes.remaining());
      ended = read < 0;
      bytes.position(bytes.position() + Math.max(0, read)).flip();
    }
  }

  /**
   * Decodes UTF-8 up to the first bad or unfinished character, and returns whether it gave any. XML
   * is mostly ASCII, which a String widens many bytes at once. The JDK's decoder takes them one by
   * one.
   */
  private boolean decodeUtf8(CharBuffer out) {
    byte[] in = bytes.array();
    char[] chars = out.array();
    int from = bytes.position();
    int to = from + Math.min(bytes.remaining(), out.remaining());
    int shift = out.position() - from;
    new String(in, from, to - from, ISO_8859_1).getChars(0, to - from, chars, out.position());
    int at = from;
    int end = out.position();
    while (at < to) {
      int length = in[at] < 0 ? Utf8.sequenceLength(in, at) : asciiLength(in, at, to);
      if (length == 0 || at + length > to) {
        break;
      } else if (in[at] < 0) {
        end += Character.toChars(codePoint(in, at, length), chars, end);
      } else {
        System.arraycopy(chars, at + shift, chars, end, length);
        end += length;
      }
      at += length;
    }
    bytes.position(at);
    out.position(end);
    return at > from;
  }

  private static int asciiLength(byte[] in, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long high = Words.word(in, at) & Words.HIGH_BITS;
      if (high != 0) {
        return Math.min(to, at + Words.firstMarked(high)) - from;
      }
    }
    return to - from;
  }

  private static int codePoint(byte[] in, int at, int length) {
    int point = in[at] & (0x7f >> length);
    for (int next = at + 1; next < at + length; next++) {
      point = (point << 6) | (in[next] & 0x3f);
    }
    return point;
  }

  /** The stream belongs to whoever opened it. */
  @Override
  public void close() {}
}
