package dev.millrace.hop.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidatorTest {
  private static final String RULES =
      " validator_field{name=s null_allowed=N max_length=2 start_string=a}"
          + " validator_field{name=n null_allowed=Y data_type=Integer min_value=2 error_code=LOW error_description=small}";

  @TempDir Path folder;

  private HopTrial validated(String options) {
    return new HopTrial(folder)
        .grid("in", "s: String, n: Integer", "ab|2", "xyz|1", "|", "a|")
        .then("t", "Validator", options);
  }

  private static List<String> errors(HopTrial trial) {
    List<String> rows =
        trial
            .errors("t", "bad", "nr_valuename=count fields_valuename=fields codes_valuename=codes")
            .rows("bad");
    return rows.subList(1, rows.size());
  }

  @Test
  void aRowGoesToTheErrorHopForItsFirstBreachForEachOrOnceForAll() {
    assertThat(errors(validated(RULES))).containsExactly("xyz|1|1|s|KVD002", "~|~|1|s|KVD001");
    assertThat(errors(validated("validate_all=Y" + RULES)))
        .containsExactly("xyz|1|1|s|KVD002", "xyz|1|1|s|KVD009", "xyz|1|1|n|LOW", "~|~|1|s|KVD001");
    assertThat(errors(validated("validate_all=Y concat_errors=Y concat_separator=;" + RULES)))
        .containsExactly("xyz|1|3|s;s;n|KVD002;KVD009;LOW", "~|~|1|s|KVD001");
    assertThat(validated(RULES).errors("t", "bad", "").rows("t"))
        .containsExactly("s: text, n: integer", "ab|2", "a|~");
  }

  @Test
  void withoutAnErrorHopTheRunFailsAndMayKeepTheValueOutOfTheLog() {
    assertThat(validated(RULES).failure()).contains("xyz", "is longer than 2");
    assertThat(validated("suppress_log_failed_data=Y" + RULES).failure())
        .contains("is longer than 2")
        .doesNotContain("xyz");
  }

  @Test
  void allowedValuesAreListedOrComeByAHop() {
    String rule = "validator_field{name=s null_allowed=Y data_type=String ";
    assertThat(errors(validated(rule + "allowed_value{value=a value=xyz}}")))
        .containsExactly("ab|2|1|s|KVD007");
    assertThat(
            errors(
                validated(rule + "is_sourcing_values=Y sourcing_transform=list sourcing_field=v}")
                    .grid("list", "v: String", "a", "a", "ab")
                    .hop("list", "t")))
        .containsExactly("xyz|1|1|s|KVD007");
  }
}
