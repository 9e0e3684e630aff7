package dev.millrace.cli.data;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.data.Type;
import dev.millrace.api.profile.ColumnProfile;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.Profile;
import dev.millrace.engine.plugin.Catalog;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A profile that guesses as it counts is held equal to one of an input that has guessed first. */
class OnePassProfileTest {
  private static final Engine ENGINE =
      new Engine(Catalog.ofClassPath(OnePassProfileTest.class.getClassLoader(), Map.of()));

  private static final List<Function<Random, String>> KINDS =
      List.of(
          random -> "" + random.nextInt(20),
          random -> "" + (random.nextInt(4000) - 2000),
          random -> "" + random.nextLong(),
          random -> "9" + Long.toUnsignedString(random.nextLong() >>> 5),
          random -> "" + BigDecimal.valueOf(random.nextInt(400) - 200, random.nextInt(3)),
          random -> "" + BigDecimal.valueOf(random.nextInt(9000), 3),
          random -> "" + BigDecimal.valueOf(1000 + random.nextInt(9000), 3),
          random -> random.nextInt(50) + "," + random.nextInt(60),
          random -> random.nextInt(9) + "." + (100 + random.nextInt(900)) + ",5",
          random -> random.nextInt(90) + (random.nextBoolean() ? " kg" : "\""),
          random -> day(random),
          random -> day(random) + (random.nextInt(4) > 0 ? "T00:00:00" : "T10:20:30.250"),
          random -> day(random) + "T0" + random.nextInt(10) + ":00:00Z",
          random -> (1 + random.nextInt(28)) + "/" + (1 + random.nextInt(12)) + "/2024",
          random -> "" + random.nextBoolean(),
          random -> random.nextBoolean() ? "yes" : "no",
          random -> "word " + random.nextInt(500),
          random -> "");

  private static final List<String> ODD =
      List.of(
          "",
          "",
          " ",
          "\"\"",
          "n/a",
          " 7 ",
          "007",
          "+1",
          "-0",
          "1.5",
          "1.50",
          "5.0",
          "1e3",
          "12,50",
          "1.000.000",
          "2024-02-30",
          "TRUE",
          "é\nb",
          "a\\\"b");

  private static final List<Map<String, Object>> SETTINGS =
      List.of(
          Map.of(),
          Map.of(),
          Map.of("nulls", List.of("n/a", "7")),
          Map.of("decimal-separator", ",", "thousands-separator", "."),
          Map.of("units", List.of("kg", "\"")),
          Map.of("true-values", List.of("yes"), "false-values", List.of("no")),
          Map.of("escape", "\\"),
          Map.of("skip-footer", "1"),
          Map.of("ragged", "true"));

  @TempDir Path folder;

  @Test
  void randomFilesHaveTheTypesOfARunAndTheFiguresOfTwoPasses() throws IOException {
    Set<Type> types = EnumSet.noneOf(Type.class);
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed * 7919L);
      Map<String, Object> settings = pick(SETTINGS, random);
      Files.writeString(folder.resolve("a.csv"), table(random));

      check("seed " + seed, "a.csv", settings).forEach(each -> types.add(each.field().type()));
    }
    assertThat(types).isEqualTo(EnumSet.complementOf(EnumSet.of(Type.NUMBER, Type.BINARY)));
  }

  @Test
  void theLastRowDecidesTheTypeEvenAfterMoreValuesThanAreCountedExactly() throws IOException {
    String rows =
        IntStream.range(0, 120_000)
            .mapToObj(i -> (i * 7 % 110_000 + ";").repeat(2) + i + "\n")
            .collect(joining());
    Files.writeString(folder.resolve("a.csv"), "a;b;c\n" + rows + "0.50;n/a;120000\n");

    assertThat(check("late", "a.csv", Map.of()))
        .extracting(column -> column.field().type())
        .containsExactly(Type.DECIMAL, Type.TEXT, Type.INTEGER);
  }

  @Test
  void theFilesOfAGlobAreMatchedByTheirHeaders() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "id;v\n1;1.5\n2;\n");
    Files.writeString(folder.resolve("b.csv"), "V;day;id\n1.50;2024-01-01;x\n");

    assertThat(check("glob", "*.csv", Map.of("union-by-name", "true")))
        .extracting(ColumnProfile::distinct)
        .containsExactly(3L, 1L, 1L);
  }

  private List<ColumnProfile> check(String name, String file, Map<String, Object> given)
      throws IOException {
    Map<String, Object> settings = new LinkedHashMap<>(given);
    settings.putAll(
        Map.of("file", file, "separator", ";", "header-line", "1", "origin", Map.of("line", "at")));
    Path pipeline =
        Files.writeString(
            folder.resolve("p.yaml"), PipelineText.of("csv-input", settings, Map.of()));

    Profile once =
        ENGINE.profile(pipeline, new Options(), "read", new Profile.Request(5, given, 1, true));
    Profile twice =
        ENGINE.profile(pipeline, new Options(), "read", new Profile.Request(5, given, 1, false));

    assertThat(twice.failure()).as(name).isEmpty();
    assertThat(once.failure()).as(name).isEmpty();
    assertThat(once.errors()).as(name).isEqualTo(twice.errors());
    // The cause of a doubt names the file, which a profile of one file is not told.
    assertThat(once.table())
        .as(name)
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*guess\\.cause")
        .isEqualTo(twice.table());
    return once.table().columns();
  }

  private static String table(Random random) {
    int rows = random.nextInt(4) == 0 ? 1000 + random.nextInt(2000) : random.nextInt(40);
    List<List<String>> columns = new ArrayList<>();
    for (int column = 1 + random.nextInt(6); column > 0; column--) {
      List<String> values = column(rows, random);
      values.add(
          0, column == 1 && !columns.isEmpty() && random.nextInt(9) == 0 ? "" : "name" + column);
      columns.add(values);
    }
    StringBuilder text = new StringBuilder();
    for (int row = 0; row <= rows; row++) {
      int at = row > 5 && random.nextInt(200) == 0 ? 0 : row;
      text.append(columns.stream().map(values -> values.get(at)).collect(joining(";")));
      text.append(row > 5 && random.nextInt(200) == 0 ? ";more\n" : "\n");
    }
    return text.toString();
  }

  /** Values of one kind, perhaps of another from some row on, with a few odd ones anywhere. */
  private static List<String> column(int rows, Random random) {
    Function<Random, String> first = pick(KINDS, random);
    Function<Random, String> second = random.nextInt(3) == 0 ? pick(KINDS, random) : first;
    int change = random.nextInt(rows + 1);
    List<String> values = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      values.add(quoted((row < change ? first : second).apply(random)));
    }
    for (int odd = random.nextInt(3); odd > 0 && rows > 0; odd--) {
      values.set(random.nextInt(rows), quoted(pick(ODD, random)));
    }
    return values;
  }

  private static String quoted(String value) {
    boolean plain = value.equals("\"\"") || !(value.contains("\"") || value.contains("\n"));
    return plain ? value : '"' + value.replace("\\", "\\\\").replace("\"", "\"\"") + '"';
  }

  private static String day(Random random) {
    return LocalDate.ofEpochDay(19_000 + random.nextInt(900)).toString();
  }

  private static <T> T pick(List<T> some, Random random) {
    return some.get(random.nextInt(some.size()));
  }
}
