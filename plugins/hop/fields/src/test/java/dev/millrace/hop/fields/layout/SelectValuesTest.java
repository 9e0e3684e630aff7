package dev.millrace.hop.fields.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectValuesTest {
  @TempDir Path folder;

  private HopTrial select(String fields, String options, String... rows) {
    return new HopTrial(folder)
        .grid("g", fields, rows)
        .then("s", "SelectValues", "fields{" + options + "}");
  }

  @Test
  void itPicksRenamesAndThenSortsTheRest() {
    String options =
        "field{name=C rename=x} field{name=c rename=a} select_unspecified=Y remove{name=b}";

    assertThat(select("d: String, c: Integer, b: String, a: String", options, "d|1|b|a").rows("s"))
        .containsExactly("x: integer, a: integer, a_1: text, d: text", "1|1|a|d");
  }

  @Test
  void oneOfTwoCopiesOfAFieldCanBeConverted() {
    String options =
        "field{name=n} field{name=n rename=t} meta{name=t type=String conversion_mask=000}";

    assertThat(select("n: Integer", options, "7", "").rows("s"))
        .containsExactly("n: integer, t: text", "7|007", "~|~");
  }

  @Test
  void twoFieldsCanSwapNames() {
    assertThat(
            select("a: String, b: Integer", "meta{name=a rename=b} meta{name=b rename=a}", "x|1")
                .rows("s"))
        .containsExactly("b: text, a: integer", "x|1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "String|1,234.5|type=Number|1234.5",
        "String|1.234,5|type=BigNumber conversion_mask=#,##0.0 decimal_symbol=, grouping_symbol=.|1234.5",
        "String|12 kg|type=Integer lenient_string_to_number=true|12",
        "String|Yes|type=Boolean|true",
        "String|30.02.2023|type=Date conversion_mask=dd.MM.yyyy date_format_lenient=true|2023-03-02T00:00:00",
        "String|5 mars 2024 01|type=Date conversion_mask='d MMMM yyyy HH' date_format_locale=fr_FR date_format_timezone=Europe/Paris|2024-03-05T00:00:00",
        "String|é|type=Binary encoding=ISO-8859-1|e9",
        "String|0A000000-0000-0000-0000-000000000000|type=UUID|0a000000-0000-0000-0000-000000000000",
        "Number|2.21|type=String conversion_mask=0.0 roundingType=up|2.3",
        "Number|-2.5|type=Integer|-2",
        "Number|4503599627370497|type=Integer|4503599627370497",
        "BigNumber|2.9|type=Integer|2",
        "Integer|1500|type=Date|1970-01-01T00:00:01.5",
        "Integer|1500|type=Timestamp|1970-01-01T00:00:00.0000015",
        "Boolean|Y|type=String length=5|Y"
      })
  void itConvertsAsHopDoes(String type, String value, String change, String expected) {
    assertThat(select("v: " + type, "meta{name=v " + change + "}", value).rows("s"))
        .last()
        .isEqualTo(expected);
  }

  @Test
  void aFormatTravelsWithItsField() {
    HopTrial trial =
        select("n: Number", "meta{name=n type=None conversion_mask=0.000}", "1.5")
            .then("t", "SelectValues", "fields{meta{name=n type=String}}");

    assertThat(trial.rows("t")).containsExactly("n: text", "1.500");
  }

  @Test
  void aRowThatDoesNotConvertTakesTheErrorHopAsItCame() {
    HopTrial trial =
        select(
                "id: Integer, v: String",
                "field{name=v} meta{name=v rename=n type=Integer}",
                "1|5",
                "2|five")
            .errors("s", "bad", "nr_valuename=count fields_valuename=which codes_valuename=code");

    assertThat(trial.rows("s")).containsExactly("n: integer", "5");
    assertThat(trial.rows("bad"))
        .containsExactly(
            "id: integer, v: text, count: integer, which: text, code: text",
            "2|five|1|v|SELECT001");
  }

  @Test
  void blankTextThatIsNoNumberTakesTheErrorHop() {
    HopTrial trial =
        new HopTrial(folder)
            .add("g", "GetVariable", "fields{field{name=v variable=' '}}")
            .then("s", "SelectValues", "fields{meta{name=v type=Integer}}")
            .errors("s", "bad", "");

    assertThat(trial.rows("bad")).containsExactly("v: text", " ");
  }

  @Test
  void aLengthPadsOnlyANumberThatHasNoMask() {
    HopTrial trial =
        new HopTrial(folder)
            .grid("g", "n: Integer", "7")
            .then("c", "Coalesce", "fields{field{name=m input=n}}")
            .then("s", "SelectValues", "fields{field{name=n length=3} field{name=m length=3}}")
            .then("t", "SelectValues", "fields{meta{name=n type=String} meta{name=m type=String}}");

    assertThat(trial.rows("t")).last().isEqualTo(" 007|7");
  }

  @Test
  void mistakesAreRefused() {
    assertThat(select("a: String", "field{name=b}", "x").refusal()).contains("unknown field \"b\"");
    assertThat(select("a: String", "field{name=a} field{name=a}", "x").refusal()).contains("twice");
    assertThat(select("a: String", "meta{name=a colour=red}", "x").refusal())
        .contains("not supported");
  }

  @Test
  void fieldsAreSetFromOthersInTurn() {
    HopTrial trial =
        new HopTrial(folder)
            .grid("g", "a: String, b: String, c: String", "1|2|3")
            .then(
                "s",
                "SetValueField",
                "fields{field{name=a replaceby=b} field{name=c replaceby=a}}");

    assertThat(trial.rows("s")).last().isEqualTo("2|2|2");
  }

  @Test
  void anInternetAddressIsReadFromTextOrANumber() {
    String options = "meta{name=a type='Internet Address'} meta{name=n type='Internet Address'}";

    assertThat(
            select(
                    "a: String, n: Integer",
                    options,
                    "10.0.0.1|3232235777",
                    "2001:DB8::1|4294967296",
                    "|")
                .rows("s"))
        .containsExactly(
            "a: text, n: text",
            "10.0.0.1|192.168.1.1",
            "2001:db8:0:0:0:0:0:1|0:0:0:0:0:1:0:0",
            "~|~");
  }

  @Test
  void anInternetAddressBecomesItsNumber() {
    HopTrial trial =
        select("a: String", "meta{name=a type='Internet Address'}", "192.168.1.1")
            .then("n", "SelectValues", "fields{meta{name=a type=Integer}}");

    assertThat(trial.rows("n")).containsExactly("a: integer", "3232235777");
  }

  @Test
  void aHostNameIsNotLookedUp() {
    assertThat(select("a: String", "meta{name=a type='Internet Address'}", "localhost").failure())
        .contains("not an IP address");
  }

  @ParameterizedTest
  @CsvSource({
    "1 2 3 4 x, 0, true",
    "1 2 3 x 5, 0, false",
    "x 2 3 4 5, 2, true",
    "x 2 3 4 x, 2, false"
  })
  void aLimitInPercentIsTestedAtEachFailedRow(String values, int fromRow, boolean passes) {
    HopTrial trial =
        select("a: String", "meta{name=a type=Integer}", values.split(" "))
            .errors("s", "bad", "max_pct_errors=20 min_pct_rows=" + fromRow);

    if (passes) {
      trial.run();
      assertThat(trial.rows("s")).hasSize(5).startsWith("a: integer");
      assertThat(trial.rows("bad")).containsExactly("a: text", "x");
    } else {
      assertThat(trial.failure()).contains("more than 20% of the rows have failed");
    }
  }
}
