package dev.millrace.libraries.outputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.file.OutputFile;
import dev.millrace.api.run.Opener;
import dev.millrace.api.run.Sink;
import dev.millrace.api.settings.Inline;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilePerValueTest {
  /** Writes the last field of each row as a line, and cannot hold a negative one. */
  public static final class Lines implements Transform<Lines.Settings>, FileFormat<String> {
    public record Settings(@Inline Target target) {}

    @Override
    public Plan plan(Settings settings, Planning planning) throws IOException {
      return settings.target().plan(planning, this);
    }

    @Override
    public Sink.Encoder<String> encoder(Rejections rejections) {
      return batch -> {
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < batch.size(); row++) {
          long n = (Long) batch.column(batch.columns().size() - 1).get(row);
          if (n < 0) {
            rejections.reject(batch, row, "negative");
          } else {
            text.append(n).append('\n');
          }
        }
        return text.toString();
      };
    }

    @Override
    public Opener<Sink.Writer<String>> writer(OutputFile file) {
      return context -> {
        OutputStream out = context.create(file, false);
        return new Sink.Writer<>() {
          @Override
          public void write(String text) throws IOException {
            out.write(text.getBytes(UTF_8));
          }

          @Override
          public void finish() throws IOException {
            out.close();
          }
        };
      };
    }
  }

  private static final String BY_KEY =
      "out: {type: lines, from: in, copies: 3, with: {file: 'out/{key}', split-by: key}}";

  @TempDir Path folder;

  private Trial trial(Rows rows) {
    return new Trial(folder).type("lines", new Lines()).given("in", rows);
  }

  private Map<String, String> written() throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file).toString(), Files.readString(file));
      }
    }
    return files;
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 200_000, 1 << 28})
  void eachFileHasItsRowsInOrderWhateverTheMemory(long memory) throws IOException {
    Random random = new Random(5);
    Rows rows = Rows.of("key: integer, n: integer");
    Map<String, String> expected = new TreeMap<>();
    for (int n = 0; n < 5000; n++) {
      int key = random.nextInt(1 + random.nextInt(60));
      rows = rows.row(key, n);
      expected.merge("out/" + key, n + "\n", String::concat);
    }

    assertThat(trial(rows).memory(memory).batchRows(50).run(BY_KEY, "out").rows("out"))
        .isEqualTo(rows);
    assertThat(written()).isEqualTo(expected);
  }

  @Test
  void noValueLeadsOutsideTheFolderOrSharesAFile() throws IOException {
    Rows rows = Rows.of("key: text, n: integer");
    for (String key :
        Arrays.asList("..", "../x", "/etc", "a\\b", "", null, "%null", "a\0", " a", "nul", "Zoë")) {
      rows = rows.row(key, 1);
    }

    assertThat(trial(rows).run(BY_KEY).report().succeeded()).isTrue();

    assertThat(folder.toFile().list()).containsExactly("out");
    assertThat(folder.resolve("out").toFile().list())
        .hasSize(11)
        .contains(
            "%2E%2E",
            "%2E.%2Fx", "%2Fetc", "a%5Cb", "%void", "%null", "%25null", "a%00", "%20a", "%6Eul");
  }

  @Test
  void severalFieldsCanNameFoldersAndEqualDecimalsShareAFile() throws IOException {
    Rows rows =
        Rows.of("day: date, price: decimal, n: integer")
            .row("2024-03-01", "10.50", 1)
            .row("2024-03-01", "10.5", 2)
            .row("2024-03-02", "100", 3);

    trial(rows)
        .batchRows(1)
        .run(
            "out: {type: lines, from: in, with: {file: 'day={day}/at-{price}.txt', split-by: [price, day]}}");

    assertThat(written())
        .isEqualTo(
            Map.of("day=2024-03-01/at-10.5.txt", "1\n2\n", "day=2024-03-02/at-100.txt", "3\n"));
  }

  @Test
  void aRowThatFitsNoFileGoesToErrorsAndMakesNone() throws IOException {
    Rows rows =
        Rows.of("key: text, n: integer").row("x".repeat(256), 1).row("bad", -1).row("good", 2);

    List<List<Object>> errors = trial(rows).run(BY_KEY, "out.errors").rows("out.errors").values();

    assertThat(errors.get(0).get(2)).asString().endsWith("is longer than 255 bytes");
    assertThat(errors.get(1)).containsExactly("bad", -1L, "negative");
    assertThat(written()).isEqualTo(Map.of("out/good", "2\n"));
  }

  @Test
  void aFailedRunLeavesNoneOfTheFiles() throws IOException {
    Files.createDirectories(folder.resolve("out/second"));
    Rows rows = Rows.of("key: text, n: integer").row("first", 1).row("second", 2);

    assertThat(trial(rows).run(BY_KEY).failure()).contains("cannot write \"second\"");
    assertThat(written()).isEmpty();
  }

  @Test
  void theNameAndTheFieldsMustAgree() {
    Trial trial = trial(Rows.of("key: text, n: integer"));

    assertThat(trial.refusal("out: {type: lines, from: in, with: {file: x, split-by: key}}"))
        .contains("write {key} in `file`");
    assertThat(trial.refusal("out: {type: lines, from: in, with: {file: '{key}.csv'}}"))
        .contains("add split-by: key");
    assertThat(
            trial.refusal("out: {type: lines, from: in, with: {file: '{key}-{n}', split-by: key}}"))
        .contains("has {n}", "add it to `split-by`");
  }

  @Test
  void differentValuesThatSpellOneNameFailTheRun() throws IOException {
    Rows rows = Rows.of("a: text, b: text, n: integer").row("x-y", "z", 1).row("x", "y-z", 2);

    assertThat(
            trial(rows)
                .run("out: {type: lines, from: in, with: {file: 'out/{a}-{b}', split-by: [a, b]}}")
                .failure())
        .contains("[x-y, z] and [x, y-z] would share the file \"x-y-z\"");
    assertThat(written()).isEmpty();
  }
}
