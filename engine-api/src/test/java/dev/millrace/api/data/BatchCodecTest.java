package dev.millrace.api.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BatchCodecTest {
  private static final Map<Type, List<String>> VALUES =
      Map.of(
          Type.TEXT, List.of("", "é😀", "x".repeat(300)),
          Type.INTEGER, List.of("0", "-9223372036854775808"),
          Type.NUMBER, List.of("-0.0", "NaN", "1e300"),
          Type.DECIMAL,
              List.of(
                  "12.50",
                  "-" + "9".repeat(500) + "." + "1".repeat(500),
                  "0.0000000000000000000001"),
          Type.BOOLEAN, List.of("true", "false"),
          Type.DATE, List.of("0001-01-01", "2024-02-29"),
          Type.TIMESTAMP, List.of("1969-12-31T23:59:59.999999999"),
          Type.INSTANT, List.of("2024-03-10T02:30:15Z"),
          Type.BINARY, List.of("", "00ff"));

  @Property(tries = 200, seed = "1")
  void aBatchReadsBackAsItWasWritten(@ForAll Random random) {
    int size = 1 + random.nextInt(20);
    List<Column> columns = new ArrayList<>();
    for (int i = random.nextInt(6); i > 0; i--) {
      Type type = List.of(Type.values()).get(random.nextInt(VALUES.size()));
      List<String> texts = VALUES.get(type);
      columns.add(
          Column.of(
              type,
              random
                  .ints(size, 0, texts.size() + 1)
                  .mapToObj(pick -> pick == 0 ? null : type.parse(texts.get(pick - 1)))
                  .toList()));
    }
    Batch batch = random.nextBoolean() ? Batch.of(size, columns) : Batch.of(size, columns).at(41);

    ByteBuffer encoded = BatchCodec.encode(batch);
    assertThat(encoded.getInt()).isEqualTo(encoded.remaining());
    Batch decoded = BatchCodec.decode(encoded);

    assertThat(decoded.size()).isEqualTo(size);
    assertThat(decoded.hasPositions()).isEqualTo(batch.hasPositions());
    for (int row = 0; row < size; row++) {
      assertThat(decoded.row(row).toArray()).isEqualTo(batch.row(row).toArray());
      assertThat(decoded.position(row)).isEqualTo(batch.position(row));
    }
  }
}
