package dev.millrace.transforms.sort;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.data.Type;
import dev.millrace.api.key.SortKey;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SortPropertiesTest {
  private static final List<Type> TYPES = List.of(Type.values());
  private static final List<String> NAMES = TYPES.stream().map(Type::toString).toList();

  @Property(tries = 150, seed = "1")
  void anySortEqualsAStableSortOfAList(@ForAll long seed) {
    Random random = new Random(seed);
    List<SortKey> by =
        Stream.generate(() -> Samples.type(random))
            .limit(1 + random.nextInt(3))
            .map(type -> Samples.key(type.toString(), type, random))
            .toList();
    List<List<Object>> rows =
        Stream.generate(() -> TYPES.stream().map(type -> Samples.value(type, random)).toList())
            .limit(random.nextInt(random.nextBoolean() ? 30 : 1500))
            .toList();
    String pipeline =
        "sort: {type: sort, from: in, copies: %s, with: {by: %s}}"
            .formatted(
                1 + random.nextInt(5), by.stream().map(SortPropertiesTest::setting).toList());

    // jqwik has no @TempDir, and a trial leaves no files.
    Outcome outcome =
        new Trial(Path.of("target"))
            .given("in", table(rows))
            .batchRows(1 << random.nextInt(12))
            .batchBytes(256 << random.nextInt(12))
            .memory(1 << random.nextInt(26))
            .run(pipeline, "sort");

    assertThat(outcome.rows("sort"))
        .as(pipeline)
        .isEqualTo(table(rows.stream().sorted(Samples.order(NAMES, by)).toList()));
  }

  private static Rows table(List<List<Object>> values) {
    Rows rows = Rows.of(NAMES.stream().map(name -> name + ": " + name).collect(joining(", ")));
    for (List<Object> row : values) {
      rows.row(row.toArray());
    }
    return rows;
  }

  private static String setting(SortKey key) {
    return "{field: %s, descending: %s, ignore-case: %s%s%s}"
        .formatted(
            key.field(),
            key.descending(),
            key.ignoreCase(),
            key.locale() == null ? "" : ", locale: " + key.locale().toLanguageTag(),
            key.nulls() == null ? "" : key.nullsFirst() ? ", nulls: first" : ", nulls: last");
  }
}
