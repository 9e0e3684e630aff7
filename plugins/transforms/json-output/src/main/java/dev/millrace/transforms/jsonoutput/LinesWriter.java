package dev.millrace.transforms.jsonoutput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Sink;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.regex.Pattern;

/** Writes JSON Lines, perhaps after those that a file has. */
final class LinesWriter implements Sink.Writer<byte[]> {
  private static final int TOP_BYTES = 4096;

  /** Nothing yet, or an object that does not break its line at once, as a pretty one does. */
  private static final Pattern START = Pattern.compile("\\ufeff?\\s*+(\\z|\\{[ \\t]*+[\"}])");

  private final OutputStream out;
  private boolean owesLineEnd;

  LinesWriter(OutputStream out, boolean owesLineEnd) {
    this.out = out;
    this.owesLineEnd = owesLineEnd;
  }

  /**
   * Returns whether the last line of a file that rows will be added to has no end.
   *
   * @throws Refusal if the file does not start like JSON Lines
   */
  static boolean owesLineEnd(InputFile file) throws IOException {
    long size = file.size().orElse(0);
    if (size == 0) {
      return false;
    }
    try (InputStream top = file.open();
        InputStream end = file.open()) {
      if (!START.matcher(new String(top.readNBytes(TOP_BYTES), UTF_8)).lookingAt()) {
        throw new Refusal(
            "append",
            file.name()
                + " is not JSON Lines in UTF-8, so rows cannot be added to it; write another file");
      }
      end.skipNBytes(size - 1);
      return end.read() != '\n';
    }
  }

  @Override
  public void write(byte[] rows) throws IOException {
    if (owesLineEnd) {
      out.write('\n');
      owesLineEnd = false;
    }
    out.write(rows);
  }

  @Override
  public void finish() throws IOException {
    out.close();
  }
}
