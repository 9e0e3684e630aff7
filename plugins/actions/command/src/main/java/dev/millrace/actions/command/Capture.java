package dev.millrace.actions.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.run.Failure;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Keeps standard output as the value of a parameter. It fails rather than cut or mend it. */
final class Capture extends OutputStream {
  private static final int MOST_KIB = 64;

  private final String program;
  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();

  Capture(String program) {
    this.program = program;
  }

  @Override
  public void write(int next) {
    write(new byte[] {(byte) next}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int count) {
    if (kept.size() + count > MOST_KIB * 1024) {
      throw new Failure(
          program
              + " printed more than the "
              + MOST_KIB
              + " KiB that capture takes; let it write a file");
    }
    kept.write(bytes, offset, count);
  }

  /** Returns it without the line ends at its end. */
  String text() {
    byte[] bytes = kept.toByteArray();
    int end = bytes.length;
    while (end > 0 && (bytes[end - 1] == '\n' || bytes[end - 1] == '\r')) {
      end--;
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, 0, end)).toString();
    } catch (CharacterCodingException e) {
      throw new Failure(
          program + " printed bytes that are not UTF-8, which capture cannot take", e);
    }
  }
}
