package dev.millrace.libraries.workbooks;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** The zip file that holds a workbook's parts. It refuses one that unpacks beyond reason. */
final class Archive implements Closeable {
  /** Real sheets unpack to some 5 to 50 times their size, and deflate allows about 1,000. */
  private static final int MOST_GROWTH = 200;

  private static final long ALWAYS_ALLOWED = 32 << 20;

  private final ZipFile zip;
  private final Map<String, ZipArchiveEntry> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  Archive(SeekableByteChannel channel) throws IOException {

    try {
      zip = ZipFile.builder().setSeekableByteChannel(channel).setIgnoreLocalFileHeader(true).get();
    } catch (IOException e) {
      throw new IOException("its list of parts is missing, as in a file that is cut short", e);
    }
    long left = Math.max(ALWAYS_ALLOWED, MOST_GROWTH * channel.size());
    for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
      parts.put(entry.getName().replace('\\', '/'), entry);
      left -= entry.getSize();
      if (left < 0) {
        zip.close();
        throw new IOException("it unpacks to more than the limit of 200 times its size");
      }
    }
  }

  boolean has(String part) {
    return parts.containsKey(part);
  }

  InputStream open(String part) throws IOException {
    ZipArchiveEntry entry = parts.get(part);
    if (entry == null) {
      throw new IOException("it has no " + part);
    }
    return new Verified(zip.getInputStream(entry), entry);
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  /** Holds a part to its declared size and checksum, which the library does not. */
  private static final class Verified extends CheckedInputStream {
    private final ZipArchiveEntry entry;
    private long total;

    Verified(InputStream in, ZipArchiveEntry entry) {
      super(in, new CRC32());
      this.entry = entry;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = super.read(bytes, offset, length);
      total += Math.max(0, count);
      if (total > entry.getSize() || (count < 0 && getChecksum().getValue() != entry.getCrc())) {
        throw new IOException(entry.getName() + " does not match its size or checksum");
      }
      return count;
    }
  }
}
