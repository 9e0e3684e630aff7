package dev.millrace.transforms.jsoninput;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
  private static final String A = "fields: {a: text}";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'a':1,'a':2}    | occurs twice
          {'b':1,'b':2}    | occurs twice
          {'a':'\\ud800'}  | lone surrogate
          {'\\ud800':1}    | surrogate
          {'a':[1,         | ends in the middle
          {'a':1}{'a':2}   | more than one value
          {'a':1,}         | not valid JSON
          12               | not an object
          """)
  void aBadLineIsRejectedAndReadingGoesOn(String line, String cause) throws IOException {
    Sample sample = Sample.of(folder, "{'a':0}\n\n" + line + "\n{'a':0}\n" + line);

    for (String settings : List.of(A, "")) {
      assertThat(sample.errors(settings))
          .satisfiesExactly(
              first -> assertThat(first).startsWith("3 ").contains(cause),
              second -> assertThat(second).startsWith("5 ").contains(cause));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"'\\ud800'", "{'x':1,'x':2}"})
  void aKeyThatOnlyABadRowHasIsNotDroppedSilently(String value) throws IOException {
    assertThat(Sample.of(folder, "{'a':1}\n{'a':2,'b':" + value + "}").errors(""))
        .singleElement()
        .asString()
        .startsWith("2 ");
  }

  @Test
  void aBrokenFirstLineIsABadRowToo() throws IOException {
    assertThat(Sample.of(folder, "{'a':'x\n{'a':1}\n").errors(A))
        .singleElement()
        .asString()
        .startsWith("1 ");
  }

  @Test
  void anotherEncodingMustBeNamed() throws IOException {
    Sample sample = Sample.of(folder, "[\n{\"a\":\"é\"}]".getBytes(ISO_8859_1));

    assertThat(sample.errors(A)).singleElement().asString().startsWith("2 ").contains("`encoding`");
    assertThat(sample.rows("encoding: windows-1252")).isEqualTo(Rows.of("a: text").row("é"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'a':",
        "{'a':1}",
        "{'a':1},",
        "{'a':1},]",
        "{'a':1} {'a':2}]",
        "{'a':x}]",
        "{'a':1}]]"
      })
  void aMalformedDocumentFailsTheRunAtItsLine(String end) throws IOException {
    assertThat(Sample.of(folder, "[{'a':0},\n" + end).failure(A)).contains("in.json:2: ");
  }

  @Test
  void anEmptyFileIsRefusedUnlessItIsSaidToBeLines() throws IOException {
    Sample sample = Sample.of(folder, "");

    assertThat(sample.refusal(A)).contains("in.json:1: the file is empty");
    assertThat(sample.rows(A + ", lines: true").values()).isEmpty();
  }

  @Test
  void rowsThatAreNotAtTheirPathAreRefused() throws IOException {
    Sample sample = Sample.of(folder, "{'items':[],'n':1,'items':[]}");

    assertThat(sample.refusal("rows: item")).contains("did you mean \"items\"");
    assertThat(sample.refusal("rows: n")).contains("not to an array");
    assertThat(sample.refusal("rows: items")).contains("occurs twice");
    assertThat(sample.refusal("rows: 'items[*]'")).contains("is not a path");
  }

  @Test
  void twoKeysCannotShareAName() throws IOException {
    Sample sample = Sample.of(folder, "{'a.b':1,'a':{'b':2}}");

    assertThat(sample.refusal("")).contains("would both be the field \"a.b\"");
    assertThat(sample.errors("fields: {a.b: text}"))
        .singleElement()
        .asString()
        .contains("fits both");
  }

  @Test
  void limitsAreNamed() throws IOException {
    String keys = IntStream.range(0, 10_001).mapToObj("{'k%s':1}\n"::formatted).collect(joining());

    assertThat(Sample.of(folder, keys).refusal(""))
        .contains("in.json:10001", "10,000 different keys");
    assertThat(Sample.of(folder, "{'a':'" + "x".repeat(17 << 20)).refusal(A))
        .contains("in.json:1", "16 MiB");
    assertThat(
            Sample.of(folder, "{'a':" + "[".repeat(200) + "]".repeat(200) + "}").errors(A).get(0))
        .contains("200 levels");
    assertThat(Sample.of(folder, "{'a':" + "1".repeat(2001) + "}").errors(A).get(0))
        .contains("2000 digits");
    assertThat(Sample.of(folder, "{'" + "k".repeat(10_100) + "':1}").errors(A).get(0))
        .contains("10000 bytes");
  }
}
