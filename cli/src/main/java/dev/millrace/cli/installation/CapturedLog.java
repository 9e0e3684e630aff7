package dev.millrace.cli.installation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.history.RecordedLog;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps the last lines that one run has logged, with its secrets masked. */
final class CapturedLog extends OutputStream {
  private static final int MOST_CHARACTERS = 64 << 10;
  private static final int LONGEST_LINE = 8 << 10;

  /** So much more than is kept, that no cut leaves a part of a secret in view. */
  private static final int LONGEST_MASKED = 128 << 10;

  private static final InheritableThreadLocal<@Nullable CapturedLog> OWN =
      new InheritableThreadLocal<>();
  private static final PrintStream TERMINAL = divertStandardError();

  private final UnaryOperator<String> mask;
  private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();
  private final Deque<String> lines = new ArrayDeque<>();
  private int characters;
  private long leftOut;
  private @Nullable RecordedLog recorded;

  CapturedLog(UnaryOperator<String> mask) {
    this.mask = mask;
  }

  /** Copies what this thread, and any that it starts, print to standard error from now on. */
  void capture() {
    OWN.set(this);
  }

  synchronized void copyTo(RecordedLog record) {
    recorded = record;
  }

  /** Returns standard error as it was. */
  private static PrintStream divertStandardError() {
    PrintStream terminal = System.err;
    OutputStream byThread =
        new OutputStream() {
          @Override
          public void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) {
            CapturedLog log = OWN.get();
            if (log == null) {
              terminal.write(bytes, offset, length);
            } else {
              log.write(bytes, offset, length);
            }
          }
        };
    System.setErr(new PrintStream(byThread, true, UTF_8));
    return terminal;
  }

  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    for (int at = offset; at < offset + length; at++) {
      if (bytes[at] == '\n') {
        close();
      } else if (unfinished.size() < LONGEST_MASKED) {
        unfinished.write(bytes[at]);
      }
    }
  }

  /** Ends the line that is being written. */
  @Override
  public synchronized void close() {
    if (unfinished.size() > 0) {
      String line = mask.apply(unfinished.toString(UTF_8));
      keep(line);
      TERMINAL.println(line);
      unfinished.reset();
    }
  }

  void println(String text) {
    keep(mask.apply(text));
  }

  private synchronized void keep(String line) {
    if (recorded != null) {
      recorded.add("info", line);
    }
    lines.add(line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "…\n" : line + "\n");
    characters += lines.getLast().length();
    while (characters > MOST_CHARACTERS) {
      characters -= lines.remove().length();
      leftOut++;
    }
  }

  @Override
  public synchronized String toString() {
    return (leftOut > 0 ? "… " + leftOut + " earlier lines are left out.\n" : "")
        + String.join("", lines);
  }
}
