package dev.millrace.libraries.databases.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.data.Type;
import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class DecimalsTest {
  @Property(seed = "1", tries = 2000)
  void aNumberGivesTheDigitsThatItIsPrintedWith(
      @ForAll long digits,
      @ForAll @IntRange(max = 18) int point,
      @ForAll @IntRange(max = 18) int scale) {
    double number = BigDecimal.valueOf(digits, point).doubleValue();
    BigDecimal printed = new BigDecimal(Type.NUMBER.print(number)).stripTrailingZeros();
    boolean fits =
        scale <= 15 && printed.scale() <= scale && printed.setScale(scale).precision() <= 15;

    assertThat(Decimals.atScale(number, scale)).isEqualTo(fits ? printed.setScale(scale) : null);
  }
}
