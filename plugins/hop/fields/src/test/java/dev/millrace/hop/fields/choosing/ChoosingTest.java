package dev.millrace.hop.fields.choosing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChoosingTest {
  @TempDir Path folder;

  private HopTrial trial(String type, String options, String fields, String... rows) {
    return new HopTrial(folder).grid("g", fields, rows).then("t", type, options);
  }

  @Test
  void nullsAreReplacedByNameOrByType() {
    String lists =
        " fields{field{name=s value=${P}}} valuetypes{valuetype{name=Date value=2024 mask=yyyy}}";

    assertThat(
            trial("IfNull", "selectFields=Y" + lists, "s: String, d: Date", "|")
                .parameter("P", "p")
                .rows("t"))
        .last()
        .isEqualTo("p|~");
    assertThat(trial("IfNull", "selectValuesType=Y" + lists, "s: String, d: Date", "|").rows("t"))
        .last()
        .isEqualTo("~|2024-01-01T00:00:00");
  }

  @Test
  void aReplacementThatDoesNotFitFailsOnlyTheRowsThatNeedIt() {
    HopTrial trial =
        trial("IfNull", "replaceAllByValue=?", "s: String, n: Integer", "|1", "a|")
            .errors("t", "bad", "");

    assertThat(trial.rows("t")).containsExactly("s: text, n: integer", "?|1");
    assertThat(trial.rows("bad")).containsExactly("s: text, n: integer", "a|~");
  }

  @Test
  void severalValuesOfOneFieldBecomeNull() {
    String options = "fields{field{name=n value=1} field{name=n value=2} field{name=s value=a}}";

    assertThat(trial("NullIf", options, "n: Number, s: String", "1|a", "2|A", "3|b").rows("t"))
        .containsExactly("n: number, s: text", "~|~", "~|A", "3.0|b");
  }

  @Test
  void theFirstValueIsTakenInATypeThatHoldsAll() {
    String options =
        "fields{field{name=a input='a, b' type=None remove=Y} field{name=s input=c,a type=String}}";

    assertThat(
            trial("Coalesce", options, "a: Integer, b: Number, c: String", "1|2.5|", "|2.5|", "||x")
                .rows("t"))
        .containsExactly("a: number, c: text, s: text", "1.0|~|1", "2.5|~|~", "~|x|x");
  }

  @Test
  void inItsPlaceAValueWithNoMatchStays() {
    String options = "field_to_use=n fields{field{source_value=1 target_value=one}}";

    assertThat(trial("ValueMapper", options, "n: Integer", "1", "2", "").rows("t"))
        .containsExactly("n: text", "one", "2", "~");
  }

  @Test
  void nullTakesTheEmptySourceAndNeverTheDefault() {
    String options =
        "field_to_use=s target_field=n target_type=Integer non_match_default=9"
            + " fields{field{source_value=a target_value=1} field{source_value=a target_value=2}%s}";

    assertThat(trial("ValueMapper", options.formatted(""), "s: String", "a", "b", "").rows("t"))
        .containsExactly("s: text, n: integer", "a|2", "b|9", "~|~");
    assertThat(
            trial("ValueMapper", options.formatted(" field{target_value=0}"), "s: String", "")
                .rows("t"))
        .last()
        .isEqualTo("~|0");
  }

  @Test
  void aNumberIsNamedByEveryRangeThatItIsIn() {
    String options =
        "inputField=n outputField=r fallBackValue=?"
            + " rules{rule{upper_bound=5 value=low} rule{lower_bound=4 upper_bound=10 value=mid}}";

    assertThat(trial("NumberRange", options, "n: Integer", "-1", "4", "5", "10", "").rows("t"))
        .containsExactly("n: integer, r: text", "-1|low", "4|low,mid", "5|mid", "10|?", "~|?");
  }
}
