package dev.millrace.hop.fields.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
  @TempDir Path folder;

  private HopTrial trial(String type, String options, String fields, String... rows) {
    return new HopTrial(folder).grid("g", fields, rows).then("t", type, options);
  }

  @Test
  void fieldsAreJoinedInTheFormatsThatTheyCameWith() {
    String options =
        "separator=; ConcatFields{targetFieldName=s removeSelectedFields=Y}"
            + " fields{field{name=s trim_type=both nullif=?} field{name=n format=0}}";

    assertThat(
            trial(
                    "ConcatFields",
                    options,
                    "id: Integer, s: String, n: Number 0.00",
                    "1| a |2",
                    "2||")
                .rows("t"))
        .containsExactly("id: integer, s: text", "1|a;2.00", "2|?;");
  }

  @Test
  void withNoListAllFieldsAreJoined() {
    String options =
        "separator=, enclosure=# force_enclosure=Y skip_value_empty=Y ConcatFields{targetFieldName=all}";

    assertThat(trial("ConcatFields", options, "a: String, b: String, c: Boolean", "x||Y").rows("t"))
        .last()
        .isEqualTo("x|~|true|#x#,#Y#");
  }

  @Test
  void eachOperationReadsTheInput() {
    String options =
        "fields{field{in_stream_name=s trim_type=both lower_upper=upper padding_type=left pad_char=xy pad_len=6}"
            + " field{in_stream_name=s out_stream_name=d digits=digits_only}"
            + " field{in_stream_name=s out_stream_name=k remove_special_characters=espace padding_type=right pad_char=. pad_len=2}}";

    assertThat(trial("StringOperations", options, "s: String", " a1b\u2003", "").rows("t"))
        .containsExactly("s: text, d: text, k: text", "yxyA1B|1|a1b\u2003", "~|~|~");
  }

  @ParameterizedTest
  @CsvSource({"1,3,bc", "2,99,cde", "6,9,~", "0,-2,de", "-1,-3,cd", "3,1,~", "0,0,abcde"})
  void textIsCutFromEitherEnd(int from, int to, String expected) {
    String options = "fields{field{in_stream_name=s cut_from=%s cut_to=%s}}".formatted(from, to);

    assertThat(trial("StringCut", options, "s: String", "abcde").rows("t"))
        .last()
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "a.A.|replace_string=a. replace_by_string=x case_sensitive=Y|xA.",
        "a.A.ab|replace_string=a. replace_by_string=\\$|\\$\\$ab",
        "cat cats|replace_string=cat replace_by_string=dog whole_word=yes|dog cats",
        "ab12|replace_string=(?<=b)(\\d) replace_by_string=<$1> use_regex=Y|ab<1>2",
        "Éa|replace_string=é set_empty_string=Y replace_by_string=x is_unicode=Y|a"
      })
  void textIsReplaced(String text, String options, String expected) {
    assertThat(
            trial(
                    "ReplaceString",
                    "fields{field{in_stream_name=s " + options + "}}",
                    "s: String",
                    text)
                .rows("t"))
        .last()
        .isEqualTo(expected);
  }

  @Test
  void eachReplacementSeesThoseBeforeIt() {
    String options =
        "fields{field{in_stream_name=s replace_string=a replace_by_string=b}"
            + " field{in_stream_name=s replace_string=b replace_field_by_string=by}}";

    assertThat(
            trial("ReplaceString", options, "s: String, by: String", "ab|c", "a|", "ax|").rows("t"))
        .containsExactly("s: text, by: text", "cc|c", "~|~", "bx|~");
  }

  @Test
  void aRegularExpressionThatNeverEndsFailsItsRow() {
    String options = "matcher=s resultfieldname=r script='((a+)+)+\\2b'";

    assertThat(trial("RegexEval", options, "s: String", "a".repeat(60)).failure())
        .contains("backtracks too much");
  }

  @Test
  void groupsBecomeFieldsAndOneThatIsReplacedKeepsItsValueWithNoMatch() {
    String options =
        "matcher=s resultfieldname=ok script=([a-z]+)-(\\d+)? caseinsensitive=Y allowcapturegroups=Y replacefields=Y"
            + " fields{field{name=s type=String} field{name=n type=Integer ifnull=0}}";

    assertThat(trial("RegexEval", options, "s: String", "Ab-12", "c-", "??", "").rows("t"))
        .containsExactly(
            "s: text, ok: boolean, n: integer",
            "Ab|true|12",
            "c|true|0",
            "??|false|0",
            "~|false|~");
  }

  @Test
  void piecesTakeThePlaceOfTheirField() {
    String options =
        "splitfield=s delimiter=, fields{field{name=s type=String nullif=none trimtype=both}"
            + " field{name=n type=Integer ifnull=-1}}";

    assertThat(
            trial("FieldSplitter", options, "s: String, z: Integer", " a ,1,x|9", "NONE|9", "|9")
                .rows("t"))
        .containsExactly("s: text, n: integer, z: integer", "a|1|9", "~|-1|9", "~|-1|9");
  }

  @Test
  void anEnclosureOrAnEscapeHidesADelimiter() {
    String options =
        "splitfield=s delimiter=, enclosure=\" escape_string=\\ fields{field{name=a} field{name=b}}";
    HopTrial trial = trial("FieldSplitter", options, "s: String", "\"1,2\",3", "1\\,2,3");

    assertThat(trial.rows("t")).containsExactly("a: text, b: text", "\"1,2\"|3", "1,2|3");
    assertThat(trial.given("HOP_SPLIT_FIELDS_REMOVE_ENCLOSURE", "Y").rows("t")).contains("1,2|3");
    assertThat(trial.rows("t")).noneMatch(row -> row.contains("\""));
  }

  @Test
  void piecesAreFoundByTheirLabels() {
    String options =
        "splitfield=s delimiter=, keep_split_field=Y"
            + " fields{field{name=a id=a= idrem=Y type=Integer} field{name=b id=b=} field{name=c id=c=}}";

    assertThat(trial("FieldSplitter", options, "s: String", "b=x,a=1").rows("t"))
        .last()
        .isEqualTo("b=x,a=1|1|b=x|~");
  }
}
