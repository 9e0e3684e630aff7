package dev.millrace.libraries.tables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.key.KeyEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class KeyTableTest {
  private static final List<Field> FIELDS =
      List.of(new Field("t", Type.TEXT), new Field("n", Type.INTEGER));
  private static final KeyEncoder ENCODER = KeyedInput.of(FIELDS, List.of("t", "n")).encoder();

  @Property(tries = 100, seed = "1")
  void idsAreThoseOfAMapThatStopsGrowingWhenTheTableFreezes(@ForAll long seed) {
    Random random = new Random(seed);
    Budget budget = new Budget(1L << random.nextInt(24));
    KeyTable table = new KeyTable(budget, 0, random.nextInt(20), new KeyHash(random.nextInt(5)));
    Map<List<Object>, Integer> expected = new HashMap<>();
    int range = 1 << random.nextInt(14);
    int longest = 1 << random.nextInt(10);
    boolean turnedAway = false;
    for (int round = 0; round < 20; round++) {
      List<List<Object>> keys = new ArrayList<>();
      for (int row = random.nextInt(300); row > 0; row--) {
        long number = random.nextInt(range);
        keys.add(
            Arrays.asList(
                number % 7 == 0 ? null : "x".repeat((int) (number % longest)), number % 50));
      }
      BytesColumn encoded = encode(keys);
      assertThat(table.find(encoded))
          .isEqualTo(
              keys.stream().mapToInt(key -> expected.getOrDefault(key, KeyTable.ABSENT)).toArray());

      int[] ids = table.assign(encoded);

      for (int row = 0; row < ids.length; row++) {
        turnedAway |= ids[row] == KeyTable.ABSENT && table.isFrozen();
        if (!turnedAway) {
          expected.putIfAbsent(keys.get(row), expected.size());
        }
        assertThat(ids[row]).isEqualTo(expected.getOrDefault(keys.get(row), KeyTable.ABSENT));
      }
    }
    assertThat(table.size()).isEqualTo(expected.size());
    table.discard();
    assertThat(budget.held).isZero();
  }

  @Test
  void aBudgetOfNothingStillHoldsAFewKeys() {
    KeyTable table = new KeyTable(new Budget(0), 0, 1000, new KeyHash(0));
    List<List<Object>> keys =
        LongStream.range(0, 6).mapToObj(n -> List.<Object>of("long".repeat(999), n)).toList();

    assertThat(table.assign(encode(keys))).containsExactly(0, 1, 2, 3, -1, -1);
  }

  @Test
  void theCallersBytesFreezeItForGood() {
    KeyTable table = new KeyTable(new Budget(10_000), 0, 0, new KeyHash(0));
    table.assign(encode(List.of(List.of("a", 1L))));

    assertThat(table.reserve(5_000)).isTrue();
    assertThat(table.reserve(6_000)).isFalse();

    assertThat(table.assign(encode(List.of(List.of("b", 1L), List.of("a", 1L)))))
        .containsExactly(-1, 0);
  }

  @Test
  void keysWithEqualHashesAreToldApart() {
    // Among this many keys, about ten pairs share the 32 bits that a slot holds.
    List<List<Object>> keys =
        LongStream.range(0, 300_000)
            .mapToObj(n -> List.<Object>of(n % 2 == 0 ? "" : "longer", n))
            .toList();
    KeyTable table = new KeyTable(new Budget(Long.MAX_VALUE), 0, 0, new KeyHash(0));
    int[] expected = IntStream.range(0, keys.size()).toArray();

    assertThat(table.assign(encode(keys))).isEqualTo(expected);
    assertThat(table.find(encode(keys))).isEqualTo(expected);
  }

  private static BytesColumn encode(List<List<Object>> keys) {
    BatchBuilder rows = new BatchBuilder(FIELDS);
    keys.forEach(rows::add);
    return ENCODER.encode(rows.build());
  }
}
