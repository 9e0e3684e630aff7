package dev.millrace.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.data.Type;
import dev.millrace.api.profile.ColumnProfile;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.Profile;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.engine.plugin.ExtendedCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A profile that counts while its input guesses is held equal to one that reads the data again. */
class OnePassProfileTest {
  private static final Catalog CATALOG =
      Catalog.ofClassPath(OnePassProfileTest.class.getClassLoader(), Map.of());

  private static final List<Map<String, Object>> VALUE_SETTINGS =
      List.of(
          Map.of(),
          Map.of(),
          Map.of("nulls", List.of("n/a", "7")),
          Map.of("decimal-separator", ",", "thousands-separator", "."),
          Map.of("units", List.of("kg", "\"")),
          Map.of("true-values", List.of("yes"), "false-values", List.of("no")));

  private static final List<Map<String, Object>> CSV_SETTINGS =
      List.of(
          Map.of(),
          Map.of(),
          Map.of("escape", "\\"),
          Map.of("skip-footer", "1"),
          Map.of("ragged", "true"));

  private static final List<Map<String, String>> ORIGINS =
      List.of(Map.of("file", "in"), Map.of("line", "at"), Map.of("file", "in", "line", "at"));

  private static final Map<String, String> INPUTS =
      Map.of("csv", "csv-input", "jsonl", "json-input", "xml", "xml-input", "xlsx", "excel-input");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "xml", "xlsx"})
  void randomFilesHaveTheTypesOfARunAndTheFiguresOfTwoPasses(String format) throws IOException {
    Set<Type> types = EnumSet.noneOf(Type.class);
    for (int seed = 0; seed < 70; seed++) {
      RandomFiles random = new RandomFiles(new Random(seed * 7919L));
      Map<String, Object> settings = new LinkedHashMap<>(random.pick(VALUE_SETTINGS));
      if (format.equals("csv")) {
        settings.putAll(random.pick(CSV_SETTINGS));
      }
      if (seed % 3 == 0) {
        settings.put("origin", random.pick(ORIGINS));
      }
      List<byte[]> files = random.of(format);
      Files.write(folder.resolve("a." + format), files.get(0));
      Files.write(folder.resolve("b." + format), files.get(1));

      check("seed " + seed, format, settings).forEach(each -> types.add(each.field().type()));
    }
    assertThat(types).contains(Type.TEXT, Type.INTEGER, Type.DECIMAL, Type.DATE);
  }

  @Test
  void theLastRowDecidesTheTypeEvenAfterMoreValuesThanAreCountedExactly() throws IOException {
    String rows =
        IntStream.range(0, 120_000)
            .mapToObj(i -> (i * 7 % 110_000 + ";").repeat(2) + i + "\n")
            .collect(joining());
    Files.writeString(folder.resolve("a.csv"), "a;b;c\n" + rows + "0.50;n/a;120000;late\n");

    assertThat(check("late", "csv", Map.of("ragged", "true")))
        .extracting(column -> column.field().type())
        .containsExactly(Type.DECIMAL, Type.TEXT, Type.INTEGER, Type.TEXT);
  }

  @Test
  void keysThatComeLateTakeTheirShareOfTheMemory() throws IOException {
    Files.writeString(
        folder.resolve("a.jsonl"),
        IntStream.range(0, 30_000)
                .mapToObj(i -> "{\"a\":" + i * 7 % 30_000 + "}\n")
                .collect(joining())
            + IntStream.range(0, 99)
                .mapToObj(i -> "\"k" + i + "\":1")
                .collect(joining(",", "{", "}")));

    ColumnProfile first = check("late", "jsonl", Map.of()).get(0);

    assertThat(first.distinct()).isNotEqualTo(30_000).isBetween(29_000L, 31_000L);
  }

  @Test
  void rowsOfBareSeparatorsHaveTheirOwnLines() throws IOException {
    String rows = "a;b\n" + ";\n".repeat(200_000) + "1;2\n";
    Files.writeString(folder.resolve("a.csv"), rows);

    assertThat(check("bare", "csv", Map.of("origin", ORIGINS.get(1))).get(2).distinct())
        .isEqualTo(200_001);
  }

  @Test
  void theFilesOfAGlobAreMatchedByTheirHeaders() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "id;v\n1;1.5\n2;\n");
    Files.writeString(folder.resolve("b.csv"), "V;day;id\n1.50;2024-01-01;x\n");

    assertThat(check("glob", "csv", Map.of("union-by-name", "true")))
        .extracting(ColumnProfile::distinct)
        .containsExactly(3L, 1L, 1L);
  }

  @ParameterizedTest
  @CsvSource({"csv, a;b|x;1|Total;1", "csv, a;b|x;1|y;\"2", "xlsx, ''"})
  void whatFailsARunFailsAProfile(String format, String lines) throws IOException {
    String total = "<c t='inlineStr'><is><t>Total</t></is></c>";
    Files.write(
        folder.resolve("a." + format),
        format.equals("csv")
            ? lines.replace('|', '\n').getBytes(UTF_8)
            : RandomFiles.workbook(
                List.of("a", "b"),
                List.of(List.of("<c/><c><v>1</v></c>"), List.of(total, "<c><v>1</v></c>"))));

    assertThat(profile(format, Map.of(), true).failure().orElseThrow().message())
        .isEqualTo(profile(format, Map.of(), false).failure().orElseThrow().message());
  }

  @ParameterizedTest
  @CsvSource({"csv, ragged", "csv, incremental", "csv,", "jsonl,", "xml,", "xlsx,"})
  void eachFileIsOpenedOnce(String format, @Nullable String flag) throws IOException {
    Files.write(folder.resolve("a." + format), new RandomFiles(new Random(1)).of(format).get(1));
    Map<String, Object> settings = flag == null ? Map.of() : Map.of(flag, "true");

    assertThat(opens(format, settings, true)).isEqualTo(1);
    assertThat(opens(format, Map.of("origin", ORIGINS.get(2)), true)).isEqualTo(1);
    assertThat(opens(format, settings, false)).isEqualTo(2);
  }

  private int opens(String format, Map<String, Object> settings, boolean once) throws IOException {
    AtomicInteger opens = new AtomicInteger();
    Catalog counting =
        new ExtendedCatalog(
            CATALOG, requireNonNull(INPUTS.get(format)), CountedInputs.of(format, opens));
    assertThat(profile(counting, format, settings, once).table().rows()).isPositive();
    return opens.get();
  }

  private List<ColumnProfile> check(String name, String format, Map<String, Object> given)
      throws IOException {
    Profile once = profile(format, given, true);
    Profile twice = profile(format, given, false);

    assertThat(twice.failure()).as(name).isEmpty();
    assertThat(once.failure()).as(name).isEmpty();
    assertThat(once.errors()).as(name).isEqualTo(twice.errors());
    assertThat(once.table()).as(name).isEqualTo(twice.table());
    return once.table().columns();
  }

  private Profile profile(String format, Map<String, Object> given, boolean once)
      throws IOException {
    return profile(CATALOG, format, given, once);
  }

  private Profile profile(Catalog catalog, String format, Map<String, Object> given, boolean once)
      throws IOException {
    Map<String, Object> settings = new LinkedHashMap<>(given);
    settings.put("file", "*." + format);
    settings.putIfAbsent("origin", Map.of("file", "in", "line", "at"));
    int origins = given.containsKey("origin") ? 0 : 2;
    settings.putAll(
        switch (format) {
          case "csv" -> Map.of("separator", ";", "header-line", "1");
          case "xlsx" -> Map.of("header-line", "1");
          case "xml" -> Map.of("rows", "row");
          default -> Map.of("lines", "true");
        });
    String text = PipelineText.of(requireNonNull(INPUTS.get(format)), settings, Map.of());
    Path pipeline = Files.writeString(folder.resolve("p.yaml"), text);
    return new Engine(catalog)
        .profile(pipeline, new Options(), "read", new Profile.Request(5, given, origins, once));
  }
}
