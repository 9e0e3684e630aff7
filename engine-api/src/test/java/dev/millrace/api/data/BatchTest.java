package dev.millrace.api.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchTest {
  private static Batch batchOf(Type type, String... texts) {
    List<Object> values =
        Stream.of(texts).map(text -> text == null ? null : type.parse(text)).toList();
    return Batch.of(texts.length, List.of(Column.of(type, values)));
  }

  private static List<String> texts(Batch batch) {
    Column column = batch.column(0);
    return IntStream.range(0, batch.size())
        .mapToObj(row -> column.isNull(row) ? null : column.type().print(column.get(row)))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          TEXT, '', é
          INTEGER, 1, -2
          NUMBER, 1.5, NaN
          DECIMAL, 12.50, 123456789012345678901234567890.0
          BOOLEAN, true, false
          DATE, 1969-12-31, 2024-02-29
          TIMESTAMP, 1969-12-31T23:59:59.5, 2024-02-29T00:00:00
          INSTANT, 1969-12-31T23:59:59.5Z, 2024-02-29T00:00:00Z
          BINARY, '', 00ff
          """)
  void takingAndGatheringKeepValuesAndNulls(Type type, String a, String b) {
    Batch withNull = batchOf(type, a, null, b);
    Batch without = batchOf(type, a);

    assertThat(texts(withNull.take(new int[] {2, 1, 0, 2}, 4))).containsExactly(b, null, a, b);
    assertThat(
            texts(
                Batch.gather(
                    List.of(without, withNull), new int[] {1, 0, 1}, new int[] {2, 0, 1}, 3)))
        .containsExactly(b, a, null);
  }

  @Property(tries = 200, seed = "4")
  void takingRunsOfRowsEqualsGatheringThemOneByOne(@ForAll long seed) {
    Random random = new Random(seed);
    String[] values = {"1.5", null, "22.25", "333", "0.0", "4444.0000"};
    Batch batch = batchOf(random.nextBoolean() ? Type.TEXT : Type.DECIMAL, values);
    int[] rows = new int[random.nextInt(12) + 1];
    for (int i = 1; i < rows.length; i++) {
      rows[i] = (random.nextBoolean() ? rows[i - 1] + 1 : random.nextInt(6)) % values.length;
    }
    int count = random.nextInt(rows.length + 1);

    assertThat(texts(batch.take(rows, count)))
        .isEqualTo(texts(Batch.gather(List.of(batch), new int[count], rows, count)));
  }

  @Test
  void derivedBatchesKeepTheirPositions() {
    Batch batch = batchOf(Type.INTEGER, "1", "2", "3").at(10);

    assertThat(batch.copyRange(1, 3).position(1)).isEqualTo(12);
    assertThat(batch.take(new int[] {2, 0}, 2).withColumns(List.of()).position(0)).isEqualTo(12);
    assertThat(batch.take(new int[] {2, 0}, 2).isInPositionOrder()).isFalse();
    assertThat(batch.withoutPositions().copyRange(0, 1).hasPositions()).isFalse();
  }

  @Test
  void addingAColumnSharesTheOthers() {
    Batch batch = batchOf(Type.TEXT, "a");

    assertThat(batch.with(Column.of(Type.INTEGER, List.of(1L))).column(0))
        .isSameAs(batch.column(0));
  }

  @Test
  void aBuilderGrowsAndKeepsEarlyNulls() {
    Column.Builder builder = Column.builder(Type.DECIMAL, 0);
    builder.addNull();
    IntStream.range(1, 100).forEach(digits -> builder.addValue(new BigDecimal("9".repeat(digits))));

    Column column = builder.build();

    assertThat(column.get(0)).isNull();
    assertThat(column.get(99)).isEqualTo(new BigDecimal("9".repeat(99)));
  }
}
