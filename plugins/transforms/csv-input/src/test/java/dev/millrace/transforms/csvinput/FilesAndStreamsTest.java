package dev.millrace.transforms.csvinput;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.data.Type;
import dev.millrace.api.file.Http;
import dev.millrace.api.file.Location;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import dev.millrace.transforms.csvinput.CsvInput.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilesAndStreamsTest {
  private static final String GLOB = "read: {type: csv-input, copies: 2, with: {file: '*.csv*'}}";

  @TempDir Path folder;

  @Test
  void eachFileOfAGlobHasItsOwnLayoutAndAllShareTheTypes() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "n,s\n1,x");
    Files.writeString(folder.resolve("b.csv"), "n,s\n");
    Files.write(folder.resolve("c.csv.gz"), gzipped("S;N\r\ny;2.5\r\n"));
    assertThat(new Trial(folder).run(GLOB, "read").rows("read"))
        .isEqualTo(Rows.of("n: decimal, s: text").row("1", "x").row("2.5", "y"));
  }

  @Test
  void withoutFieldsALaterFileMayNotHaveMoreColumns() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "n\n1\n");
    Files.writeString(folder.resolve("b.csv"), "n,s\n2,x\n");
    assertThat(new Trial(folder).refusal(GLOB)).contains("b.csv:1", "other columns");
  }

  @Test
  void everyMemberOfAGzipStreamIsReadAndEveryColumnOfAStreamIsText() throws IOException {
    Outcome outcome =
        new Trial(folder)
            .standardInput(new Pipe(true, gzipped("n\n1\n"), gzipped("2\n")))
            .run("read: {type: csv-input, with: {file: '-'}}", "read");
    assertThat(outcome.rows("read")).isEqualTo(Rows.of("n: text").row("1").row("2"));
  }

  @Test
  void gzipThatIsCutShortFails() throws IOException {
    byte[] whole = gzipped("n\n1\n2\n");
    Sample sample = Sample.of(folder, Arrays.copyOf(whole, whole.length - 4), "fields: {n: text}");
    assertThat(sample.failure()).contains("cut short");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "GB18030"})
  void otherEncodingsAreTranscoded(String encoding) throws IOException {
    String value = "é😀".repeat(30_000);
    byte[] content = ("s\n" + value + "\n").getBytes(Charset.forName(encoding));
    assertThat(Sample.of(folder, content, "encoding: " + encoding).rows())
        .isEqualTo(Rows.of("s: text").row(value));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a\n1\n", "a,b\r1,2\r", "a;b\r\n1;2\r\n3;\"x\n", "Title\n\na,b\n1,2\n3,4\n"})
  void wholeRowsOnAPipeAreGivenWithoutWaitingForMore(String arrived) throws IOException {
    Map<String, FieldType> fields = Map.of("a", new FieldType(Type.INTEGER, null, null));
    for (Settings settings : List.of(settings(fields), settings(null))) {
      Pipe pipe = new Pipe(false, arrived.getBytes(UTF_8));
      try (CsvFile file = CsvFile.open(pipe.asFile(), settings, null)) {
        assertThat(file.next(1000).bytes()).startsWith('1');
      }
    }
  }

  @Test
  void batchesKeepToTheirSize() throws IOException {
    Pipe pipe = new Pipe(true, ("a\n" + "1\n".repeat(1000)).getBytes(UTF_8));
    try (CsvFile file = CsvFile.open(pipe.asFile(), settings(null), null)) {
      Split split = file.next(101);
      Block block = new Block(7, 1000);
      block.load(split);
      assertThat(split.length()).isEqualTo(100);
      assertThat(block.advance()).isTrue();
      assertThat(block.rows()).isEqualTo(7);
    }
  }

  private Settings settings(Map<String, FieldType> fields) {
    return new Settings(
        new Location("-", folder),
        fields,
        UTF_8,
        null,
        null,
        null,
        null,
        null,
        true,
        0,
        false,
        Http.DEFAULT);
  }

  private static byte[] gzipped(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
