package dev.millrace.actions.mail;

import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.Storage;
import dev.millrace.api.file.Storage.Entry;
import dev.millrace.api.run.Failure;
import jakarta.activation.DataHandler;
import jakarta.activation.DataSource;
import jakarta.mail.MessagingException;
import jakarta.mail.Part;
import jakarta.mail.internet.ContentDisposition;
import jakarta.mail.internet.ContentType;
import jakarta.mail.internet.MimeBodyPart;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLConnection;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * A file that is read only as it is sent. A failure to read it is a {@link Failure}, so that it is
 * not taken for the mail server's.
 *
 * @param count hears of the bytes of a file whose size was not known
 */
record Attachment(Storage storage, Entry file, LongConsumer count) implements DataSource {
  private static final Map<String, String> TYPES =
      Map.of(
          "csv", "text/csv",
          "json", "application/json",
          "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet");

  boolean isSized() {
    return !file.version().isEmpty();
  }

  static MimeBodyPart part(DataSource file) throws MessagingException {
    MimeBodyPart part = new MimeBodyPart();
    part.setDataHandler(new DataHandler(file));
    ContentType type = new ContentType(file.getContentType());
    type.setParameterList(Headers.fileName("name", file.getName()));
    part.setHeader("Content-Type", type.toString());
    part.setHeader(
        "Content-Disposition",
        new ContentDisposition(Part.ATTACHMENT, Headers.fileName("filename", file.getName()))
            .toString());
    // Keeps every byte, line ends too, and spares a reading to choose the encoding.
    part.setHeader("Content-Transfer-Encoding", "base64");
    return part;
  }

  @Override
  public String getName() {
    return file.name();
  }

  @Override
  public String getContentType() {
    String ending = getName().substring(getName().lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    String type = TYPES.getOrDefault(ending, URLConnection.guessContentTypeFromName("a." + ending));
    return type == null || type.startsWith("message/") ? "application/octet-stream" : type;
  }

  @Override
  public InputStream getInputStream() {
    try {
      return new Bytes(
          isSized() && file.size() == 0
              ? InputStream.nullInputStream()
              : storage.read(file, 0, file.size()));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public OutputStream getOutputStream() {
    throw new UnsupportedOperationException("an attachment is only read");
  }

  private Failure failure(IOException e) {
    return new Failure(
        "cannot attach " + Location.withoutSecrets(file.address()) + ": " + FileProblem.reason(e),
        e);
  }

  /** All of the version that was found, or else a failure. */
  private final class Bytes extends InputStream {
    private final InputStream in;
    private long left = isSized() ? file.size() : Long.MAX_VALUE;

    Bytes(InputStream in) {
      this.in = in;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
      try {
        int got = left == 0 ? -1 : in.read(bytes, offset, (int) Math.min(length, left));
        left -= Math.max(0, got);
        if (!isSized()) {
          count.accept(Math.max(0, got));
        } else if (got < 0) {
          file.checkVersion(storage.stat(file.address()).map(Entry::version).orElse(""));
          if (left > 0) {
            throw new FileProblem("it ends before its stated size");
          }
        }
        return got;
      } catch (IOException e) {
        throw failure(e);
      }
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
