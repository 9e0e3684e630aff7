package dev.millrace.actions.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.function.Consumer;

/** Cuts UTF-8 into lines. A long one comes in pieces, so that it is never held whole. */
final class Lines extends OutputStream {
  static final int LONGEST = 8192;

  private final Consumer<String> reader;

  /** Has room to finish a character. */
  private final byte[] line = new byte[LONGEST + 3];

  private int length;
  private boolean afterReturn;

  Lines(Consumer<String> reader) {
    this.reader = reader;
  }

  @Override
  public void write(byte[] bytes, int offset, int count) {
    for (int i = 0; i < count; i++) {
      write(bytes[offset + i]);
    }
  }

  @Override
  public void write(int next) {
    if (next != '\n' && next != '\r') {
      boolean startsCharacter = (next & 0xC0) != 0x80;
      if (length >= (startsCharacter ? LONGEST : line.length)) {
        endLine();
      }
      line[length++] = (byte) next;
    } else if (length > 0 || (next == '\n' && !afterReturn)) {
      endLine();
    }
    afterReturn = next == '\r';
  }

  private void endLine() {
    reader.accept(new String(line, 0, length, UTF_8));
    length = 0;
  }

  @Override
  public void close() {
    if (length > 0) {
      endLine();
    }
  }
}
