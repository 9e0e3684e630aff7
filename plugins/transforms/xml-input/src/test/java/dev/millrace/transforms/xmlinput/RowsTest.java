package dev.millrace.transforms.xmlinput;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "/a/b/r, 1 2 3",
        "//r, 1 2 3 4",
        "r, 1 2 3 4",
        "/a/*/r[1], 1 3 4",
        "/a/b[@k='y']//r, 3",
        "/a/b[2]/r, 3"
      })
  void aPathPicksTheRows(String path, String ids) throws IOException {
    Rows rows =
        Sample.of(folder, "<a><b><r>1</r><r>2</r></b><b k='y'><r>3</r></b><c><r>4</r></c></a>")
            .rows("rows: \"%s\", fields: {.: text}".formatted(path));

    assertThat(rows.column(".")).containsExactly((Object[]) ids.split(" ", -1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<a><head><by/></head><all><x n='1'><l/><l/></x><x/></all></a>",
        "<orders><order n='1'><line/><line/></order></orders>",
        "<data><row n='1'><line/><line/></row></data>",
        "<rss><channel><title/><item n='1'/><item/></channel></rss>",
        "<data><x n='1'/></data>",
        "<x><x n='1'/><x/></x>",
        "<orders><order n='1'><was><order/></was></order></orders>"
      })
  void withoutAPathTheOutermostListGivesTheRows(String xml) throws IOException {
    assertThat(Sample.of(folder, xml).rows("").column("@n")).startsWith(1L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <a><open><o/><o/><o/></open><closed><o/></closed></a> | /a/open/o, /a/closed/o
          <a><o n="1"/><all><o/><o/></all></a>                  | /a/o, /a/all/o
          <a><orders><order/></orders><b><order/></b></a>       | /a/orders/order, /a/b/order
          <a><head/><o n="1"><o/><o/></o></a>                   | /a/o, /a/o/o
          """)
  void anElementOfTheRowsNameElsewhereIsRefused(String xml, String paths) throws IOException {
    assertThat(Sample.of(folder, xml).refusal("")).contains("set `rows` to one of " + paths);
  }

  @Test
  void twoListsOrNoneAreRefusedWithTheCandidates() throws IOException {
    assertThat(Sample.of(folder, "<a><x/><x/><b><y/><y/></b></a>").refusal(""))
        .contains("set `rows` to one of /a/x, /a/b/y");
    assertThat(Sample.of(folder, "<a><x>1</x><y>2</y></a>").refusal("")).contains("/a, /a/x, /a/y");
    assertThat(Sample.of(folder, "<a><bill n='1'><l/><l/></bill></a>").refusal(""))
        .contains("one of /a/bill, /a/bill/l");
  }

  @ParameterizedTest
  @CsvSource({
    "<a/>, /a/r",
    "<a> <!-- none --> </a>, //r",
    "<a><h>1</h><b/></a>, /a/b/r",
    "<a/>,",
    "<a by='me' errors='0'/>, /a/r",
    "<a status='NoError' errorCode='OK' stopOnError='true'/>, /a/r",
    "<a><o><lines/></o><o><lines/></o></a>, /a/o/lines/line",
    "<orders by='me'/>, //order",
    "<orders by='me'/>,",
    "<export on='2026-01-31'/>, //order",
    "<a><b/><c>1</c></a>, //b/r"
  })
  void anEmptyListIsADayWithNoRows(String xml, String path) throws IOException {
    assertThat(
            Sample.of(folder, xml)
                .rows((path == null ? "" : "rows: " + path + ", ") + "fields: {v: text}")
                .size())
        .isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "<a><x/></a>, /a/r, /a/x",
    "<error/>, /a/r, /error",
    "<error>denied</error>, //r, /error",
    "<a><b/><b><x/></b></a>, /a/b/r, /a/b",
    "<Error message='denied'/>, //order, /Error",
    "<Error/>, //order, /Error",
    "<reply code='401'/>, /*/*, /reply",
    "<response code='401'/>, /response/orders/order, /response",
    "<response status='error'/>, /response/order, reports an error",
    "<response error='denied'><orders/></response>, /response/orders/order, reports an error",
    "<a><r id='1'/><r id='2'/></a>, /a/r/r, /a/r",
    "<orders><order id='1'/></orders>, /orders/order/order, /orders/order"
  })
  void aPathThatFindsNothingNamesWhatIsThere(String xml, String path, String there)
      throws IOException {
    Sample sample = Sample.of(folder, xml);

    assertThat(sample.failure("rows: %s, fields: {v: text}".formatted(path)))
        .contains("no element is at `rows`", there);
    assertThat(
            sample.rows("rows: %s, rows-optional: true, fields: {v: text}".formatted(path)).size())
        .isZero();
  }

  @Test
  void aRowInsideARowIsNotSilentlyLeftOut() throws IOException {
    assertThat(Sample.of(folder, "<a><r>\n<r/></r></a>").failure("rows: //r, fields: {.: text}"))
        .contains("in.xml:2", "inside the row of line 1");
  }

  @Test
  void aGlobAndAPipeAreRead() throws IOException {
    Files.writeString(folder.resolve("1.xml"), "<a><r><x>1</x></r><r/></a>");
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("2.xml.gz")))) {
      out.write("<a><r><y>b</y><x>2.5</x></r></a>".getBytes(UTF_8));
    }
    Rows all =
        new Trial(folder)
            .run("read: {type: xml-input, with: {file: '*.xml*'}}", "read")
            .rows("read");
    Rows piped =
        new Trial(folder)
            .standardInput(new ByteArrayInputStream(Files.readAllBytes(folder.resolve("1.xml"))))
            .run("read: {type: xml-input, with: {file: '-'}}", "read")
            .rows("read");

    assertThat(all.values())
        .isEqualTo(
            Rows.of("x: decimal, y: text").row("1", null).row(null, null).row("2.5", "b").values());
    assertThat(piped.column("x")).containsExactly(1L, null);
  }
}
