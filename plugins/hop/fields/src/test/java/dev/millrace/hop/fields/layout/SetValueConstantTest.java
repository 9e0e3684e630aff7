package dev.millrace.hop.fields.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetValueConstantTest {
  @TempDir Path folder;

  private HopTrial setting(String options) {
    return new HopTrial(folder)
        .given("V", "seven")
        .grid("in", "s: String, d: Date yyyy, n: Integer", "a|2020|1")
        .then("t", "SetValueConstant", options);
  }

  @Test
  void valuesAreReadByTheirMasksAndVariablesAreFilledInOnlyIfAsked() {
    String fields =
        "fields{field{name=S value=${V}} field{name=d value=03.02.2001 mask=dd.MM.yyyy} field{name=n}}";
    assertThat(setting("usevar=Y " + fields).rows("t").get(1))
        .startsWith("seven|2001-02-03")
        .endsWith("|~");
    assertThat(setting(fields).rows("t").get(1)).startsWith("${V}|");
  }

  @Test
  void aValueThatDoesNotFitFailsItsRows() {
    assertThat(
            setting("fields{field{name=n value=x}}")
                .errors("t", "bad", "codes_valuename=code")
                .rows("bad")
                .get(1))
        .endsWith("|1|SVC001");
  }
}
