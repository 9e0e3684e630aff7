package dev.millrace.transforms.jsonoutput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.run.Sink;
import java.io.IOException;
import java.io.OutputStream;

/** Puts brackets around rows that each start with a comma, and drops the first comma. */
final class ArrayWriter implements Sink.Writer<byte[]> {
  private final OutputStream out;
  private boolean empty = true;

  ArrayWriter(OutputStream out) throws IOException {
    this.out = out;
    out.write('[');
  }

  @Override
  public void write(byte[] rows) throws IOException {
    if (rows.length > 0) {
      int from = empty ? 1 : 0;
      out.write(rows, from, rows.length - from);
      empty = false;
    }
  }

  @Override
  public void finish() throws IOException {
    out.write((empty ? "]\n" : "\n]\n").getBytes(UTF_8));
    out.close();
  }
}
