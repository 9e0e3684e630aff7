package dev.millrace.transforms.csvoutput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.run.Sink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the header and the chunks.
 *
 * <p>Readers skip the rows of bare separators that spreadsheets leave at the end of a file. A last
 * row of nulls is told from those by having no line feed, so that one waits for the next row.
 */
final class ChunkWriter implements Sink.Writer<Chunk> {
  private static final byte[] LINE_END = {'\n'};
  private static final int BUFFER_BYTES = 1 << 16;

  private final OutputStream out;

  /** One for the whole file, since an encoding may start with a mark, or keep state. */
  private final @Nullable CharsetEncoder encoder;

  private boolean owesLineEnd;

  ChunkWriter(OutputStream file, boolean gzipped, Header header, Start start) throws IOException {
    out = gzipped ? new GZIPOutputStream(file, BUFFER_BYTES) : file;
    encoder = start.encoding().equals(UTF_8) ? null : start.encoding().newEncoder();
    owesLineEnd = start.owesLineEnd();
    if (!start.hasHeader()) {
      byte[] line = (header.text() + "\n").getBytes(UTF_8);
      write(line, line.length);
    } else if (encoder != null) {
      // The file has its byte-order mark already, so the encoder's goes nowhere.
      transcode(encoder, "\n", OutputStream.nullOutputStream());
    }
  }

  @Override
  public void write(Chunk chunk) throws IOException {
    if (chunk.bytes().length == 0) {
      return;
    }
    if (owesLineEnd) {
      write(LINE_END, 1);
    }
    owesLineEnd = chunk.endsInSeparators();
    write(chunk.bytes(), chunk.bytes().length - (owesLineEnd ? 1 : 0));
  }

  @Override
  public void finish() throws IOException {
    out.close();
  }

  private void write(byte[] bytes, int length) throws IOException {
    if (encoder == null) {
      out.write(bytes, 0, length);
    } else {
      transcode(encoder, new String(bytes, 0, length, UTF_8), out);
    }
  }

  private static void transcode(CharsetEncoder encoder, String text, OutputStream out)
      throws IOException {
    CharBuffer chars = CharBuffer.wrap(text.toCharArray());
    ByteBuffer bytes = ByteBuffer.allocate(Math.min(BUFFER_BYTES, 16 + 4 * text.length()));
    CoderResult result;
    do {
      result = encoder.encode(chars, bytes.clear(), false);
      if (result.isError()) {
        result.throwException();
      }
      out.write(bytes.array(), 0, bytes.position());
    } while (result.isOverflow());
  }
}
