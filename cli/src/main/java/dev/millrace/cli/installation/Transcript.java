package dev.millrace.cli.installation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;

/** Keeps the start of what a run prints. */
final class Transcript extends OutputStream {
  private static final int MOST_BYTES = 64 << 10;

  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
  private boolean cut;

  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    int room = MOST_BYTES - kept.size();
    kept.write(bytes, offset, Math.min(length, room));
    cut |= length > room;
  }

  @Override
  public synchronized String toString() {
    return kept.toString(UTF_8) + (cut ? "\n… Only the first 64 KiB are kept." : "");
  }
}
