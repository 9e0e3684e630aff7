package dev.millrace.transforms.exceloutput;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.api.file.SpillFile;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Collections;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * The workbook as the library writes it, on disk. It is repacked to mend what the library offers no
 * setting for: the clock's time, a sheet said to hold one cell, and a missing default style.
 */
record Draft(SpillFile file) implements Closeable {
  /** Nearly as small as the usual level, and much quicker. */
  private static final int COMPRESSION = 3;

  /** All that needs mending is this near the start of its part. */
  private static final int HEAD_BYTES = 1 << 16;

  private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 12, 0);

  OutputStream stream() {
    return new BufferedOutputStream(
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            file.append(bytes, offset, length);
          }
        },
        1 << 16);
  }

  /** Writes the finished file, whose sheet fills a range such as A1:C9. */
  void repack(OutputStream out, String range) throws IOException {
    try (ZipFile draft = ZipFile.builder().setSeekableByteChannel(new Channel()).get()) {
      ZipArchiveOutputStream zip = new ZipArchiveOutputStream(out);
      zip.setLevel(COMPRESSION);
      for (ZipArchiveEntry part : Collections.list(draft.getEntries())) {
        try (InputStream content = draft.getInputStream(part)) {
          String head = new String(content.readNBytes(HEAD_BYTES), ISO_8859_1);
          String mended = mended(part.getName(), head, range);
          ZipArchiveEntry copy = new ZipArchiveEntry(part.getName());
          // A zip file holds local times, so the machine's zone cancels out.
          copy.setTime(ENTRY_TIME.atZone(ZoneId.systemDefault()).toInstant().toEpochMilli());
          copy.setSize(part.getSize() - head.length() + mended.length());
          zip.putArchiveEntry(copy);
          zip.write(mended.getBytes(ISO_8859_1));
          content.transferTo(zip);
          zip.closeArchiveEntry();
        }
      }
      zip.close();
    }
  }

  private static String mended(String part, String head, String range) {
    return switch (part) {
      case "docProps/core.xml" -> head.replaceFirst("<dcterms:created.*</dcterms:created>", "");
      case "xl/worksheets/sheet1.xml" ->
          head.replace("<dimension ref=\"A1\"", "<dimension ref=\"" + range + '"');
      case "xl/styles.xml" ->
          head.replace(
              "</cellXfs>",
              "</cellXfs><cellStyles><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles>");
      default -> head;
    };
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** Reads the draft in any order, and leaves it open. */
  private final class Channel implements SeekableByteChannel {
    private long position;

    @Override
    public int read(ByteBuffer into) throws IOException {
      if (position >= size()) {
        return -1;
      }
      byte[] bytes = new byte[(int) Math.min(into.remaining(), size() - position)];
      file.read(position, bytes, 0, bytes.length);
      into.put(bytes);
      position += bytes.length;
      return bytes.length;
    }

    @Override
    public long position() {
      return position;
    }

    @Override
    public SeekableByteChannel position(long to) {
      position = to;
      return this;
    }

    @Override
    public long size() {
      return file.size();
    }

    @Override
    public int write(ByteBuffer from) {
      throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
      throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {}
  }
}
