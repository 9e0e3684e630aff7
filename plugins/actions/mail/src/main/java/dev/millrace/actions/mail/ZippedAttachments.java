package dev.millrace.actions.mail;

import dev.millrace.api.run.Failure;
import jakarta.activation.DataSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * An archive that is packed as it is sent.
 *
 * @param count hears of its bytes
 */
record ZippedAttachments(String name, List<Attachment> files, LongConsumer count)
    implements DataSource {
  ZippedAttachments {
    Set<String> names = new HashSet<>();
    for (Attachment file : files) {
      if (!names.add(file.getName())) {
        throw new Failure(
            "two attachments are called %s, and %s can hold only one; rename the other"
                .formatted(Failure.quote(file.getName()), name));
      }
    }
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public String getContentType() {
    return "application/zip";
  }

  @Override
  public InputStream getInputStream() {
    return new Packed();
  }

  @Override
  public OutputStream getOutputStream() {
    throw new UnsupportedOperationException("an attachment is only read");
  }

  private final class Packed extends InputStream {
    private static final int PIECE = 1 << 16;

    private final Iterator<Attachment> rest = files.iterator();
    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
    private final ZipOutputStream zip = new ZipOutputStream(packed);
    private InputStream file = InputStream.nullInputStream();
    private InputStream ready = InputStream.nullInputStream();
    private boolean ended;

    @Override
    public int read() throws IOException {
      return fill().read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      return fill().read(bytes, offset, length);
    }

    private InputStream fill() throws IOException {
      while (ready.available() == 0 && !ended) {
        byte[] piece = file.readNBytes(PIECE);
        if (piece.length > 0) {
          zip.write(piece);
        } else if (rest.hasNext()) {
          file.close();
          Attachment next = rest.next();
          file = next.getInputStream();
          zip.putNextEntry(new ZipEntry(next.getName()));
        } else {
          zip.close();
          ended = true;
        }
        count.accept(packed.size());
        ready = new ByteArrayInputStream(packed.toByteArray());
        packed.reset();
      }
      return ready;
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
