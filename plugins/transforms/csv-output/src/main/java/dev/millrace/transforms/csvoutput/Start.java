package dev.millrace.transforms.csvoutput;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.run.Failure;
import dev.millrace.transforms.csvoutput.CsvOutput.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;

/**
 * What the writer finds before its first byte.
 *
 * @param encoding the one to go on in, which has the byte order of the file that is there
 * @param continues whether a file is there, and keeps its start
 * @param owesLineEnd whether that file's last line has no end
 */
record Start(Charset encoding, boolean continues, boolean owesLineEnd) {
  private static final int LEAST_SHOWN = 200;

  /**
   * Looks at the file that rows will be added to, if there is one.
   *
   * @throws Refusal if its header is another
   */
  static Start of(OutputFile output, Header header, Settings settings) throws IOException {
    InputFile file = settings.append() ? output.existing().orElse(null) : null;
    if (file == null || file.size().orElse(0) == 0) {
      return new Start(settings.encoding(), false, false);
    }
    byte[] top = read(file, 0, 4 * Math.max(LEAST_SHOWN, header.mostLength()));
    Charset encoding = withByteOrder(settings.encoding(), top);
    String text = new String(top, encoding);
    if (settings.header() && !header.starts(text)) {
      throw new Refusal(
          "append",
          "%s has the header %s, but the rows need %s; match the fields, `separator` and `encoding` to it, or write another file"
              .formatted(
                  file.name(),
                  Failure.quote(text.lines().findFirst().orElse("")),
                  Failure.quote(header.text())));
    }
    return new Start(
        encoding,
        true,
        settings.lineEnd() != LineEnd.NONE
            && !endsIn("\n", file, encoding)
            && !endsIn("\r", file, encoding));
  }

  /** These two encodings read either byte order, and write big-endian. */
  private static Charset withByteOrder(Charset encoding, byte[] top) {
    boolean either = encoding.name().equals("UTF-16") || encoding.name().equals("UTF-32");
    return either && top[0] == (byte) 0xff ? Charset.forName(encoding.name() + "LE") : encoding;
  }

  private static boolean endsIn(String end, InputFile file, Charset encoding) throws IOException {
    byte[] twice = (end + end).getBytes(encoding);
    byte[] wanted = Arrays.copyOfRange(twice, end.getBytes(encoding).length, twice.length);
    long from = Math.max(0, file.size().orElseThrow() - wanted.length);
    return Arrays.equals(read(file, from, wanted.length), wanted);
  }

  private static byte[] read(InputFile file, long from, int most) throws IOException {
    try (InputStream in = file.open()) {
      in.skipNBytes(from);
      return in.readNBytes(most);
    }
  }
}
