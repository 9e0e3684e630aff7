package dev.millrace.hop.fields.calculator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class CalculatorTest {
  @TempDir Path folder;

  /** Each case is the calculation, its type, the operands with their types, and the result. */
  @ParameterizedTest
  @CsvFileSource(resources = "/calculations.txt", delimiter = ';', quoteCharacter = '`')
  void itCalculates(String code, String type, String fields, String values, String expected) {
    String[] types = fields.replace("Date", "Date yyyy-MM-dd HH:mm").split(", ", -1);
    List<String> declared = new ArrayList<>();
    StringBuilder operands = new StringBuilder();
    for (int i = 0; i < types.length; i++) {
      char name = "abc".charAt(i);
      declared.add(name + ": " + types[i]);
      operands.append(" field_" + name + "=" + name);
    }
    String last =
        new HopTrial(folder)
            .grid("g", String.join(", ", declared), values)
            .then(
                "c",
                "Calculator",
                "calculation{field_name=r calc_type=%s value_type=%s %s}"
                    .formatted(code, type, operands))
            .rowsInAnyRun("c")
            .get(1);

    assertThat(last.substring(last.lastIndexOf('|') + 1)).isEqualTo(expected);
  }

  @Test
  void temporaryFieldsServeLaterCalculationsAndAreLeftOut() {
    HopTrial trial =
        new HopTrial(folder)
            .parameter("P", "x")
            .grid("g", "a: Integer", "4")
            .then(
                "c",
                "Calculator",
                "calculation{field_name=k calc_type=CONSTANT field_a=3 value_type=Integer remove=Y}"
                    + " calculation{field_name=a calc_type=MULTIPLY field_a=a field_b=K value_type=String conversion_mask=000}"
                    + " calculation{field_name=t calc_type=CONSTANT field_a=${P}! remove=Y}"
                    + " calculation{field_name=v calc_type=SUBSTITUTE_VARIABLE field_a=t}");

    assertThat(trial.rows("c")).containsExactly("a: integer, a_1: text, v: text", "4|012|x!");
  }

  @Test
  void aDecimalProductIsAPlainExpression() {
    HopTrial trial =
        new HopTrial(folder)
            .grid("g", "price: BigNumber, quantity: Integer", "188.07|21")
            .then(
                "c",
                "Calculator",
                "calculation{field_name=total calc_type=MULTIPLY field_a=price field_b=quantity value_type=BigNumber}");

    assertThat(trial.rows("c")).last().isEqualTo("188.07|21|3949.47");
    assertThat(trial.convert()).contains("total: price * quantity").doesNotContain("select");
  }

  @Test
  void aCalculationThatReadsAFileIsRefused() {
    assertThat(
            new HopTrial(folder)
                .grid("g", "a: String", "x")
                .then("c", "Calculator", "calculation{field_name=r calc_type=MD5 field_a=a}")
                .refusal())
        .contains("the calculation MD5 is not supported");
  }
}
