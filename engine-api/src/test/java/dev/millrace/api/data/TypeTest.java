package dev.millrace.api.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          INTEGER, +007, 7
          INTEGER, -9223372036854775808, -9223372036854775808
          NUMBER, 100, 100.0
          NUMBER, 2e23, 2e+23
          NUMBER, 0.00001, 1e-05
          NUMBER, 0.002, 0.002
          NUMBER, 123456789012, 123456789012.0
          NUMBER, 4.9e-324, 5e-324
          NUMBER, -0, -0.0
          NUMBER, -inf, -Infinity
          DECIMAL, 12.50, 12.50
          DECIMAL, 1E+3, 1000
          DECIMAL, .0000001, 0.0000001
          BOOLEAN, TRUE, true
          DATE, 0001-01-01, 0001-01-01
          TIMESTAMP, 2024-03-10 02:30, 2024-03-10T02:30:00
          TIMESTAMP, 2024-03-10T02:30:15.123456789, 2024-03-10T02:30:15.123456789
          INSTANT, 2024-03-10T02:30:15.50+01:00, 2024-03-10T01:30:15.5Z
          BINARY, 00FF, 00ff
          """)
  void aValuePrintsInItsStandardForm(Type type, String text, String printed) {
    assertThat(type.print(type.parse(text))).isEqualTo(printed);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          INTEGER, 9223372036854775808, too large
          INTEGER, 1.0, not an integer
          INTEGER, ١, not an integer
          NUMBER, 1d, not a number
          NUMBER, 1e999, too large
          DECIMAL, 1e999999999, limit of 1000 digits
          DECIMAL, 1e99999999999, limit of 1000 digits
          BOOLEAN, 1, not a boolean
          DATE, 2025-02-30, not a real date
          TIMESTAMP, 2024-03-10T02:30:15Z, no zone
          INSTANT, 2024-03-10T02:30:15, Z or an offset
          BINARY, abc, hexadecimal
          """)
  void nothingIsRoundedWrappedOrGuessed(Type type, String text, String message) {
    assertThatThrownBy(() -> type.parse(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @Property(tries = 5000, seed = "1")
  void everyNumberReadsBackExactly(@ForAll Random random) {
    Double number = Double.longBitsToDouble(random.nextLong());

    assertThat(Type.NUMBER.parse(Type.NUMBER.print(number))).isEqualTo(number);
  }
}
