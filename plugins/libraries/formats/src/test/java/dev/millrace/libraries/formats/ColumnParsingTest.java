package dev.millrace.libraries.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ColumnParsingTest {
  private static final List<String> FORMATS =
      List.of("dd/MM/yyyy", "yyyyMMdd", "MM.dd.yyyy HH:mm", "yyyyMMddHHmmss", "d MMM yyyy HH");
  private static final String NOISE = "0123456789-+./:, T";

  @Property(tries = 300, seed = "2")
  void aColumnInAFormatGivesWhatItsValuesDo(@ForAll long seed) {
    Random random = new Random(seed);
    String format = FORMATS.get(random.nextInt(FORMATS.size()));
    Type type = format.contains("HH") && random.nextBoolean() ? Type.TIMESTAMP : Type.DATE;
    DateTimeFormatter formatter = DateTimeFormatter.ofPattern(format, Locale.ENGLISH);

    compare(type, new Style(format, null), () -> formatter.format(time(random)), random);
  }

  @Property(tries = 300, seed = "3")
  void aColumnOfNumbersGivesWhatItsValuesDo(@ForAll long seed) {
    Random random = new Random(seed);
    Type type = List.of(Type.INTEGER, Type.DECIMAL, Type.NUMBER).get(random.nextInt(3));
    Style style = new Style(null, null, NumberNotation.of(random.nextBoolean() ? "," : ".", null));
    Supplier<String> usual =
        () ->
            style
                .numbers()
                .respell(
                    BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(3))
                        .toPlainString());

    compare(type, style, usual, random);
  }

  @Test
  void aFormatOfDigitsInFixedPlacesTakesTheShortcut() {
    Column.Builder values = Column.builder(Type.DATE, 1);
    Parser parser = new Parser(Type.DATE, new Style("dd/MM/yyyy", null));

    assertThat(parser.addIfUsual(values, "29/02/202477777777".getBytes(UTF_8), 0, 10)).isTrue();
    assertThat(values.build().get(0)).isEqualTo(LocalDate.of(2024, 2, 29));
  }

  private static LocalDateTime time(Random random) {
    return LocalDateTime.of(1 + random.nextInt(9998), 1, 1, 0, 0)
        .plus(random.nextInt(366 * 86_400), ChronoUnit.SECONDS);
  }

  private static void compare(Type type, Style style, Supplier<String> usual, Random random) {
    List<String> texts = Stream.generate(() -> nearly(usual.get(), random)).limit(50).toList();
    Conversion conversion = Conversion.of(Type.TEXT, type, style);
    BitSet faults = new BitSet();

    Column values = conversion.apply(Column.of(Type.TEXT, texts), (row, cause) -> faults.set(row));

    for (int row = 0; row < texts.size(); row++) {
      String text = texts.get(row);
      if (faults.get(row)) {
        assertThatThrownBy(() -> conversion.apply(text))
            .isInstanceOf(IllegalArgumentException.class);
      } else {
        assertThat(values.get(row)).as(text).isEqualTo(conversion.apply(text));
      }
    }
  }

  private static String nearly(String text, Random random) {
    int at = random.nextInt(text.length());
    String noise = String.valueOf(NOISE.charAt(random.nextInt(NOISE.length())));
    return random.nextBoolean() ? text : text.substring(0, at) + noise + text.substring(at + 1);
  }
}
