package dev.millrace.libraries.xmlfunctions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XpathFunctionTest {
  private static final String ORDER =
      """
      \uFEFF<?xml version="1.0" encoding="UTF-16"?>
      <order xmlns="urn:shop" xmlns:p="urn:p" xmlns:i="http://www.w3.org/2001/XMLSchema-instance" id="7">
        <who>Zoë &amp; <![CDATA[<Ada>]]></who><none/><nil i:nil="true"/>
        <line sku="A"><p:price>1.50</p:price></line><line sku="B"><p:price>2</p:price></line>
      </order>""";

  @TempDir Path folder;

  private static String calculating(String expression) {
    return "it: {type: calculate, from: in, with: {fields: {v: \"" + expression + "\"}}}\n";
  }

  private Trial given(String xml) {
    return new Trial(folder).given("in", Rows.of("x: text").row(xml));
  }

  private String failure(String xml, String expression) {
    return given(xml).run(calculating(expression), "it").failure();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      nullValues = "~",
      textBlock =
          """
          /order/@id               | 7
          order/who                | Zoë & <Ada>
          (//who/text())[1]        | Zoë & <Ada>
          //line[2]/p:price/text() | 2
          //none                   | ''
          //nil                    | ~
          //absent                 | ~
          //line[2]/p:price        | 2
          count(//line)            | 2
          sum(//p:price)           | 3.5
          """)
  void aPathGivesTheTextOfWhatItFindsOrComputes(String path, @Nullable String value) {
    assertThat(
            given(ORDER)
                .run(calculating("xpath_string(x, '" + path + "')"), "it")
                .rows("it")
                .column("v"))
        .containsExactly(value);
  }

  @Test
  void elementsAreUnnestedAndQueriedAgainWithTheirNamespaces() {
    String steps =
        calculating("xpath(x, '/order/line')")
            + """
            lines: {type: unnest, from: it, with: {field: v}}
            priced: {type: calculate, from: lines, with: {fields: {v: "xpath_string(v, 'line/p:price')"}}}
            """;
    assertThat(given(ORDER).run(steps, "priced").rows("priced").column("v"))
        .containsExactly("1.50", "2");
  }

  @Test
  void attributesAreAnArrayOfTheirValues() {
    assertThat(given(ORDER).run(calculating("xpath(x, '//@sku')"), "it").rows("it").column("v"))
        .containsExactly("[\"A\",\"B\"]");
  }

  @Test
  void severalValuesOrMalformedXmlFailTheRow() {
    assertThat(failure(ORDER, "xpath_string(x, '//@sku')")).contains("finds 2 values");
    assertThat(failure("<a><b></a>", "xpath(x, '//b')")).contains("not valid XML");
  }

  @Test
  void aBadPathIsRefusedBeforeTheRun() {
    assertThat(given(ORDER).refusal(calculating("xpath(x, '//a[')"))).contains("is no XPath");
    assertThat(given(ORDER).refusal(calculating("xpath(x, 'document(.)')")))
        .contains("is no XPath");
  }

  @Test
  void nothingOutsideTheTextIsRead() throws IOException {
    Path other = Files.writeString(folder.resolve("other.txt"), "private");
    String xml = "<!DOCTYPE a [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><a>&e;</a>";
    assertThat(failure(xml, "xpath_string(x, '/a')")).contains("never read");
  }

  @Test
  void aResultThatWouldBeManyTimesTheDocumentStopsAtTheLimit() {
    String deep = "<a>".repeat(200) + "x".repeat(100_000) + "</a>".repeat(200);
    assertThat(failure(deep, "xpath(x, '//a')")).contains("limit of 16 MiB");
  }
}
