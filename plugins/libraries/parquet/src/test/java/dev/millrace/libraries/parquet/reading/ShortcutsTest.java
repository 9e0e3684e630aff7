package dev.millrace.libraries.parquet.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.libraries.formats.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.bitpacking.BitPackingValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.junit.jupiter.api.Test;

class ShortcutsTest {
  @Test
  void aFloatBecomesTheNumberThatItPrintsAs() {
    assertThat(Floats.widen(0.1f)).isEqualTo(0.1);
    assertThat(Floats.widen(Float.MAX_VALUE)).isEqualTo(3.4028235e38);
  }

  @Property(tries = 100, seed = "1")
  void wideningAFloatGivesItsShortestDigits(@ForAll long seed) {
    Random random = new Random(seed);
    for (int i = 0; i < 100; i++) {
      float value =
          i % 2 == 0
              ? (float) (random.nextGaussian() * Math.pow(10, random.nextInt(20) - 10))
              : random.nextInt(100_000) / 100f;
      assertThat(Floats.widen(value)).isEqualTo(Floats.shortest(value, 1));
    }
  }

  @Property(tries = 300, seed = "1")
  void aDecimalIsDecodedAsBigIntegerWouldDoIt(@ForAll long seed) {
    Random random = new Random(seed);
    int scale = random.nextInt(19);
    int padding = random.nextInt(scale + 1);
    for (int i = 0; i < 50; i++) {
      BigInteger digits =
          BigInteger.valueOf(random.nextLong() >> random.nextInt(64))
              .multiply(BigInteger.TEN.pow(random.nextInt(21)));
      boolean areBytes = digits.bitLength() >= Long.SIZE || random.nextBoolean();
      Column column =
          decodedBothWays(
              new DecimalDecoder(Field.Hints.NONE, areBytes, scale, padding),
              areBytes ? bytes(List.of(digits.toByteArray())) : number(digits.longValue()));
      assertThat((BigDecimal) column.get(0)).isEqualByComparingTo(new BigDecimal(digits, scale));
    }
  }

  @Property(tries = 500, seed = "1")
  void textIsCheckedAtOnceAsItIsValueByValue(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] whole = "plain text, é, € and 𝄞".repeat(1 + random.nextInt(99)).getBytes(UTF_8);
    whole[random.nextInt(whole.length)] ^= (byte) (random.nextInt(4) == 0 ? 0x80 : 0);
    int cut = random.nextInt(whole.length);
    int end = random.nextBoolean() ? whole.length : cut + random.nextInt(2);
    decodedBothWays(
        BytesDecoder.TEXT,
        bytes(List.of(Arrays.copyOf(whole, cut), Arrays.copyOfRange(whole, cut, end))));
  }

  @Property(tries = 500, seed = "1")
  void datesAndTimesAreDecodedAtOnceAsTheyAreValueByValue(@ForAll long seed) {
    Random random = new Random(seed);
    CalendarSystem[] systems = {null, CalendarSystem.HYBRID, CalendarSystem.GREGORIAN};
    WriterCalendar calendar = new WriterCalendar(systems[random.nextInt(3)], ZoneOffset.UTC);
    long[] edges = {0, Long.MAX_VALUE, Integer.MAX_VALUE, 141_427, 2_208_988_800_000L};
    long count =
        (random.nextBoolean() ? -1 : 1) * edges[random.nextInt(edges.length)]
            + random.nextInt(3)
            - 1;
    SchemaElement millis = new SchemaElement().setConverted_type(ConvertedType.TIMESTAMP_MILLIS);
    decodedBothWays(TimeDecoder.date(calendar), number(count << 32 >> 32));
    decodedBothWays(requireNonNull(TimeDecoder.timestamp(millis, calendar)), number(count));
  }

  @Property(tries = 200, seed = "1")
  void runsOfAnyWidthAreReadWholeOrInPart(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    int width = random.nextInt(33);
    List<Object> numbers = new ArrayList<>();
    while (numbers.size() < 1000) {
      int number = (int) (random.nextLong() & ((1L << width) - 1));
      numbers.addAll(Collections.nCopies(random.nextInt(50) == 0 ? 30 : 1, number));
    }
    int[] places = IntStream.range(0, 900).filter(i -> random.nextInt(4) == 0).toArray();
    Runs runs = new Runs(page(runs(width, numbers)), width);
    int[] all = new int[numbers.size()];
    int[] some = new int[places.length];

    runs.copy().read(all.length, all, 0);
    runs.read(new Selection(0, places, 0, places.length), some, 0);

    assertThat(IntStream.of(all).<Object>mapToObj(n -> n).toList()).isEqualTo(numbers);
    assertThat(some).isEqualTo(IntStream.of(places).map(place -> all[place]).toArray());
    assertThat(runs.next()).isEqualTo(all[places[places.length - 1] + 1]);
  }

  @Test
  void theOldestLevelsAreReadFromTheHighestBit() throws IOException {
    List<Object> levels = List.of(0, 1, 2, 3, 4, 5, 6, 7, 1, 4, 6);
    Runs runs = Runs.packedBackwards(page(packed(7, levels)), 3, levels.size());
    assertThat(Stream.<Object>generate(runs::next).limit(levels.size()).toList()).isEqualTo(levels);
  }

  private static Column decodedBothWays(Decoder decoder, StoredValues stored) {
    Map<Integer, String> faults = new HashMap<>();
    Map<Integer, String> expectedFaults = new HashMap<>();
    Column expected = decoder.oneByOne(stored, expectedFaults::put);
    Column column = decoder.decode(stored, faults::put);
    assertThat(faults).isEqualTo(expectedFaults);
    for (int row = 0; row < stored.size(); row++) {
      assertThat(column.get(row)).isEqualTo(expected.get(row));
    }
    return column;
  }

  private static PageBytes page(byte[] bytes) {
    return new PageBytes(Arrays.copyOf(bytes, bytes.length + Words.SLACK), 0, bytes.length);
  }

  private static StoredValues bytes(List<byte[]> values) {
    StoredValues stored = new StoredValues(values.size());
    values.forEach(value -> new FixedBytes(page(value), value.length).read(1, stored));
    stored.addedRows(values.size());
    return stored;
  }

  private static StoredValues number(long value) {
    StoredValues stored = new StoredValues(1);
    new PlainNumbers(
            page(
                ByteBuffer.allocate(Long.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(value)
                    .array()),
            Long.BYTES)
        .read(1, stored);
    stored.addedRows(1);
    return stored;
  }

  private static byte[] runs(int width, List<Object> numbers) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var encoder =
        new RunLengthBitPackingHybridEncoder(
            width, 64, 1 << 20, HeapByteBufferAllocator.getInstance())) {
      for (Object number : numbers) {
        encoder.writeInt((Integer) number);
      }
      encoder.toBytes().writeAllTo(bytes);
    }
    return bytes.toByteArray();
  }

  private static byte[] packed(int highest, List<Object> levels) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var writer =
        new BitPackingValuesWriter(highest, 64, 1 << 20, HeapByteBufferAllocator.getInstance())) {
      levels.forEach(level -> writer.writeInteger((Integer) level));
      writer.getBytes().writeAllTo(bytes);
    }
    return bytes.toByteArray();
  }
}
