package dev.millrace.libraries.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.file.DecompressingStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.net.URLEncoder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.jspecify.annotations.Nullable;

/** A server's answer, for one thread. Closing it before the end of its body hangs up. */
public final class Reply implements Closeable {
  private static final int EXCERPT_BYTES = 1 << 13;
  private static final Pattern CHARSET =
      Pattern.compile("(?i);\\s*charset\\s*=\\s*[\"']?([^\\s;\"']+)");

  /** Some servers put a character set or other text in Content-Encoding, which changes nothing. */
  private static final Pattern COMPRESSION =
      Pattern.compile("(?i)br|compress|deflate|zstd|(x-)?gzip");

  private final Address address;
  private final ClassicHttpResponse response;
  private final Transport.Exchange exchange;
  private @Nullable InputStream body;

  Reply(Address address, ClassicHttpResponse response, Transport.Exchange exchange) {
    this.address = address;
    this.response = response;
    this.exchange = exchange;
  }

  /** Returns the status, such as 200. */
  public int status() {
    return response.getCode();
  }

  /** Returns whether the status is from 200 to 299. */
  public boolean isSuccess() {
    return status() / 100 == 2;
  }

  /** Returns the address that has answered, after any redirects. */
  public Address address() {
    return address;
  }

  /** Returns the first header of a name, in any case, or empty text. */
  public String header(String name) {
    List<String> all = headers(name);
    return all.isEmpty() ? "" : all.get(0);
  }

  /** Returns all the headers of a name, each read as UTF-8 if it can be, and else as Latin-1. */
  public List<String> headers(String name) {
    return rawHeaders(name).stream().map(raw -> asUtf8(raw).orElse(raw)).toList();
  }

  /** Returns the names of its headers, as the server has written them. */
  public List<String> headerNames() {
    return Stream.of(response.getHeaders()).map(Header::getName).distinct().toList();
  }

  /** Each byte is one character. */
  List<String> rawHeaders(String name) {
    return Stream.of(response.getHeaders(name)).map(Header::getValue).toList();
  }

  private static Optional<String> asUtf8(String raw) {
    try {
      return Optional.of(UTF_8.newDecoder().decode(ISO_8859_1.encode(raw)).toString());
    } catch (CharacterCodingException e) {
      return Optional.empty();
    }
  }

  /** Bytes that are not UTF-8 must still go back as they came. */
  String location() {
    String raw = rawHeaders("Location").get(0);
    return asUtf8(raw)
        .orElseGet(
            () ->
                Pattern.compile("\\P{ASCII}")
                    .matcher(raw)
                    .replaceAll(found -> URLEncoder.encode(found.group(), ISO_8859_1)));
  }

  /**
   * Returns the address that this reply names, perhaps relative to its own, as for the next page.
   * Credentials follow there only if it has their origin.
   *
   * @throws RequestFailure if it is no address, or leads from https to http
   */
  public Address resolve(String reference) throws RequestFailure {
    return resolve(reference, "names");
  }

  Address resolve(String reference, String verb) throws RequestFailure {
    Address target;
    try {
      target = address.resolve(reference);
    } catch (IllegalArgumentException e) {
      throw new RequestFailure(
          "it " + verb + " something that is not an address: " + e.getMessage());
    }
    if (address.isSecure() && !target.isSecure()) {
      throw new RequestFailure("it " + verb + " an address that is not https");
    }
    return target;
  }

  /** Returns the character set that {@code Content-Type} names, if Java knows it. */
  public Optional<Charset> charset() {
    Matcher named = CHARSET.matcher(header("Content-Type"));
    try {
      return named.find() ? Optional.of(Charset.forName(named.group(1))) : Optional.empty();
    } catch (IllegalArgumentException suchAsBinary) {
      return Optional.empty();
    }
  }

  /**
   * Returns whether the server has compressed the body, whose length is then not the stated one.
   */
  public boolean isCompressed() {
    return COMPRESSION.matcher(header("Content-Encoding")).matches();
  }

  /**
   * Returns the body as it arrives, unpacked. It is the same stream each time. A read throws {@link
   * RequestFailure} if the body breaks off or the server falls silent.
   */
  public InputStream body() throws IOException {
    if (body == null) {
      HttpEntity entity = response.getEntity();
      body =
          entity == null || entity.getContentLength() == 0
              ? InputStream.nullInputStream()
              : unpacked(new Arriving(entity.getContent()));
    }
    return body;
  }

  /** Returns the start of the body, and leaves it to be read. */
  byte[] peek(int mostBytes) throws IOException {
    byte[] start = body().readNBytes(mostBytes);
    body = new SequenceInputStream(new ByteArrayInputStream(start), body());
    return start;
  }

  /** A store may send a file in the encoding in which it keeps it, whatever it is asked for. */
  private InputStream unpacked(InputStream arriving) throws IOException {
    String encoding = header("Content-Encoding");
    if (!isCompressed()) {
      return arriving;
    } else if (!encoding.matches("(?i)(x-)?gzip")) {
      throw new RequestFailure(
          "the server compressed it with " + encoding + ", and only gzip can be unpacked");
    }
    DecompressingStream content = new DecompressingStream("the server's answer", arriving);
    if (!content.isCompressed()) {
      throw new RequestFailure("the server says that it is gzipped, but it cannot be unpacked");
    }
    return content;
  }

  /**
   * Returns the body as text: in the encoding that its byte-order mark shows, or else in its {@link
   * #charset}, or else in UTF-8. A read throws {@link CharacterCodingException} at other bytes.
   */
  public Reader reader() throws IOException {
    PushbackInputStream in = new PushbackInputStream(body(), 3);
    byte[] start = in.readNBytes(3);
    String mark = HexFormat.of().formatHex(start);
    if (mark.equals("efbbbf")) {
      return new InputStreamReader(in, UTF_8.newDecoder());
    }
    in.unread(start);
    boolean wide = mark.startsWith("feff") || mark.startsWith("fffe");
    return new InputStreamReader(in, (wide ? UTF_16 : charset().orElse(UTF_8)).newDecoder());
  }

  /** Returns this with all its body in memory, and fails if that has more than some bytes. */
  public Reply buffered(int mostBytes) throws IOException {
    try {
      byte[] bytes = body().readNBytes(mostBytes + 1);
      if (bytes.length > mostBytes) {
        throw new RequestFailure("the reply is larger than %d MiB".formatted(mostBytes >> 20));
      }
      body = new ByteArrayInputStream(bytes);
      return this;
    } catch (ZipException e) {
      throw new RequestFailure(String.valueOf(e.getMessage()));
    } finally {
      close();
    }
  }

  /** Returns the body, as {@link #buffered} reads it, and leaves it to be read again. */
  public byte[] bytes(int mostBytes) throws IOException {
    return buffered(mostBytes).peek(mostBytes);
  }

  /** A date is taken against the server's own clock, since ours may differ. */
  Duration retryAfter() {
    String after = header("Retry-After");
    if (after.matches("\\d+(\\.\\d+)?")) {
      return Duration.ofMillis((long) (Double.parseDouble(after) * 1000));
    }
    Instant then =
        DateUtils.parseDate(
            after,
            DateUtils.FORMATTER_RFC1123,
            DateUtils.FORMATTER_RFC1036,
            DateUtils.FORMATTER_ASCTIME.withZone(ZoneOffset.UTC));
    Instant now = requireNonNullElse(DateUtils.parseStandardDate(header("Date")), Instant.now());
    return then == null || then.isBefore(now) ? Duration.ZERO : Duration.between(now, then);
  }

  /** Throws {@link #failure} unless this {@link #isSuccess}. */
  public void checkSuccess() throws IOException {
    if (!isSuccess()) {
      throw failure();
    }
  }

  /** Returns a failure that gives the status, and the start of what the server has said. */
  public RequestFailure failure() throws InterruptedIOException {
    String said = excerpt();
    return new RequestFailure(
        describe() + (said.isEmpty() ? "" : ": " + said),
        status() == WebClient.TOO_MANY ? exchange.untaken() : RequestFailure.Prospect.LASTING);
  }

  /** Returns the status in words. */
  public String describe() {
    return "the server answered " + status() + meaning();
  }

  private String meaning() {
    return switch (status()) {
      case 204 -> ", no content";
      case 401, 403 -> ", not allowed; give what it needs in `headers` or a connection";
      case 404, 410 -> ", not found";
      case 407 -> ", the proxy needs a login";
      case 429 -> ", too many requests";
      default -> status() >= 500 ? ", a fault of its own" : "";
    };
  }

  /** A page for a browser, or a file, would only be noise. */
  private String excerpt() throws InterruptedIOException {
    if (isSuccess() || !header("Content-Type").matches("(?i)|text/plain.*|.*[/+](json|xml).*")) {
      return "";
    }
    try {
      byte[] start = body().readNBytes(EXCERPT_BYTES);
      return exchange
          .redaction()
          .excerptOf(new String(start, charset().orElse(UTF_8)), start.length == EXCERPT_BYTES);
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException theStatusSaysEnough) {
      return "";
    }
  }

  /** Returns a message that quotes this reply, without the secrets that the server has echoed. */
  public String redact(String message) {
    return exchange.redaction().of(message);
  }

  @Override
  public void close() {
    exchange.abandon();
  }

  /** The library's own stream would read to the end when it is closed. */
  private final class Arriving extends InputStream {
    private final InputStream in;

    Arriving(InputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      try {
        return length == 0 ? 0 : in.read(bytes, offset, length);
      } catch (IOException e) {
        throw exchange.failure(e);
      }
    }

    @Override
    public void close() {
      Reply.this.close();
    }
  }
}
