package dev.millrace.transforms.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.key.KeyEncoder;
import dev.millrace.api.key.SortKey;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Here, beside the sort, since both are held to the same obvious comparator. */
class KeyEncoderTest {
  private static final int ROWS = 40;

  @Property(tries = 500, seed = "1")
  void keysCompareAsTheirRowsDoAndNoneIsAPrefixOfAnother(@ForAll long seed) {
    Random random = new Random(seed);
    List<Field> fields = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      fields.add(new Field("f" + i, Samples.type(random)));
    }
    List<SortKey> by =
        fields.stream().map(field -> Samples.key(field.name(), field.type(), random)).toList();
    BatchBuilder rows = new BatchBuilder(fields);
    while (rows.size() < ROWS) {
      rows.add(fields.stream().map(field -> Samples.value(field.type(), random)).toList());
    }
    Batch batch = rows.build();
    Comparator<List<Object>> order = Samples.order(fields.stream().map(Field::name).toList(), by);

    BytesColumn keys = KeyEncoder.of(fields, by).encode(batch);

    for (int a = 0; a < ROWS; a++) {
      for (int b = 0; b < ROWS; b++) {
        int expected = Integer.signum(order.compare(batch.row(a), batch.row(b)));
        assertThat(comparisons(keys, a, b))
            .as("%s against %s by %s", batch.row(a), batch.row(b), by)
            .containsOnly(expected);
      }
    }
  }

  /** Compares two keys whole, then only as far as the shorter goes, then the fast way. */
  private static int[] comparisons(BytesColumn keys, int a, int b) {
    byte[] x = (byte[]) keys.get(a);
    byte[] y = (byte[]) keys.get(b);
    int shorter = Math.min(x.length, y.length);
    byte[] data = keys.data();
    return IntStream.of(
            Arrays.compareUnsigned(x, y),
            Arrays.compareUnsigned(x, 0, shorter, y, 0, shorter),
            KeyEncoder.compare(data, keys.start(a), x.length, data, keys.start(b), y.length))
        .map(Integer::signum)
        .toArray();
  }

  @Test
  void equalValuesInDifferentFormsHaveOneKey() {
    SortKey plain = SortKey.ascending("f");
    assertThat(key(plain, new BigDecimal("1.5")))
        .isEqualTo(key(plain, new BigDecimal("1.50")))
        .isEqualTo(key(plain, new BigDecimal("1.5").setScale(40)));
    assertThat(key(plain, -0.0)).isEqualTo(key(plain, 0.0));
    SortKey anyCase = new SortKey("f", false, true, null, null);
    assertThat(key(anyCase, "Émile")).isEqualTo(key(anyCase, "éMILE"));
  }

  @Test
  void aLocaleChoosesTheAlphabet() {
    SortKey german = new SortKey("f", false, false, Locale.forLanguageTag("de"), null);
    SortKey swedish = new SortKey("f", false, false, Locale.forLanguageTag("sv"), null);
    assertThat(Arrays.compareUnsigned(key(german, "ä"), key(german, "z"))).isNegative();
    assertThat(Arrays.compareUnsigned(key(swedish, "ä"), key(swedish, "z"))).isPositive();
  }

  @Test
  void anOptionForTextIsRefusedOnAnotherType() {
    assertThatThrownBy(() -> key(new SortKey("f", false, true, null, null), 1L))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("\"f\" is integer");
  }

  @Test
  void aKeyIsDescribedWithLongValuesCut() {
    List<Field> fields =
        List.of(
            new Field("id", Type.INTEGER), new Field("t", Type.TEXT), new Field("b", Type.BINARY));
    BatchBuilder rows = new BatchBuilder(fields);
    rows.add(Arrays.asList(7L, null, new byte[1000]));
    KeyEncoder encoder = KeyEncoder.ofFields(fields, List.of("id", "t", "b"));
    assertThat(encoder.describe(rows.build(), 0))
        .isEqualTo("id = 7, t = null, b = \"" + "0".repeat(100) + "...\"");
  }

  @Test
  void sayingWhereNullsGoAnywayMakesNoOtherOrder() {
    assertThat(new SortKey("f", false, false, null, SortKey.Nulls.FIRST))
        .isEqualTo(SortKey.ascending("f"));
    assertThat(new SortKey("f", true, false, null, SortKey.Nulls.FIRST))
        .hasToString("f descending with nulls first");
  }

  private static byte[] key(SortKey key, Object value) {
    Type type = Type.of(value.getClass());
    KeyEncoder encoder = KeyEncoder.of(List.of(new Field("f", type)), List.of(key));
    return (byte[]) encoder.encode(Batch.of(1, List.of(Column.of(type, List.of(value))))).get(0);
  }
}
