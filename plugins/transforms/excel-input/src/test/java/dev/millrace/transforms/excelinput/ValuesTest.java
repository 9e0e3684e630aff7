package dev.millrace.transforms.excelinput;

import static dev.millrace.transforms.excelinput.Book.row;
import static dev.millrace.transforms.excelinput.Book.shared;
import static dev.millrace.transforms.excelinput.Book.styled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      General                          | 0.30000000000000004  | 0.3
      General                          | 188.06999999999999   | 188.07
      General                          | 1.5E+20              | 150000000000000000000
      General                          | 1234567890123456789  | 1234567890123456789
      0.00                             | 12.5                 | 12.50
      0.00                             | 12.345               | 12.345
      [$€-407] #,##0.00;[Red]-#,##0.00 | -1200                | -1200.00
      0.00%                            | 0.5                  | 0.5
      0.00E+00                         | 5                    | 5
      00000                            | 1234                 | 01234
      0 "days"                         | 3                    | 3
      dd/mm/yyyy                       | 45352                | 2024-03-01
      [$-F800]d "de" mmmm              | 45352                | 2024-03-01
      mmm-yy;@                         | 45352.5              | 2024-03-01T12:00:00
      yyyy-mm-dd hh:mm:ss.000          | 45352.999999999993   | 2024-03-02T00:00:00
      yyyy-mm-dd hh:mm:ss.000          | 45352.1043431944     | 2024-03-01T02:30:15.252
      yyyy-mm-dd                       | 1                    | 1900-01-01
      yyyy-mm-dd                       | 59                   | 1900-02-28
      yyyy-mm-dd                       | 61                   | 1900-03-01
      h:mm AM/PM                       | 0.57291666666666663  | 13:45:00
      [h]:mm:ss                        | 1.5                  | 36:00:00
      """)
  void aNumberMeansWhatItsFormatSays(String format, String stored, String text) throws IOException {
    Book book = Book.of(row("a"), row(styled(1, stored))).formats(format);

    assertThat(book.in(folder, "fields: {a: text}").column()).containsExactly(text);
  }

  @Test
  void aDateInTextBeforeATimestampMakesTheColumnText() throws IOException {
    Book book = Book.of(row("a"), row("2024-02-01"), row(styled(1, "45352.5"))).formats("d/m/yy");

    assertThat(book.in(folder, "header-line: 1").column())
        .containsExactly("2024-02-01", "2024-03-01T12:00:00");
  }

  @Test
  void datesMayCountFrom1904() throws IOException {
    Book book = Book.of(row("a"), row(styled(1, "0")), row(styled(1, "43890"))).formats("d/m/yy");

    assertThat(book.from1904().in(folder, "").rows())
        .isEqualTo(Rows.of("a: date").row("1904-01-01").row("2024-03-01"));
  }

  @Test
  void aStrictFileSpellsItsDatesOut() throws IOException {
    Book book =
        Book.of(
            row("a", "b"),
            row(
                "<c t='d'><v>2024-03-01T02:30:14.99999999997</v></c>",
                "<c t='d'><v>13:45:00</v></c>"));

    assertThat(book.in(folder, "").rows())
        .isEqualTo(Rows.of("a: timestamp, b: text").row("2024-03-01T02:30:15", "13:45:00"));
  }

  @Test
  void whatIsNoDateIsNotTakenForOne() throws IOException {
    Book book =
        Book.of(
                row("a"),
                row(styled(1, "60")),
                row(styled(1, "-1")),
                row(45352),
                row(styled(1, "45352.5")),
                row("03/04/2024"))
            .formats("d/m/yy");

    assertThat(book.in(folder, "fields: {a: date}").errors())
        .satisfiesExactly(
            error -> assertThat(error).contains("A2 holds 29 February 1900"),
            error -> assertThat(error).contains("-1 is no date"),
            error -> assertThat(error).contains("a number, not a date"),
            error -> assertThat(error).contains("read it as a timestamp"),
            error -> assertThat(error).contains("format: dd/MM/yyyy"));
  }

  @Test
  void formatsAndSeparatorsAreForTextAlone() throws IOException {
    Book book =
        Book.of(
                row("day", "sum", "at"),
                row("03/04/2024", " 12,50 ", styled(1, "45352.5")),
                row(styled(1, "45352"), 1.5, "2024-03-01T00:00:00Z"))
            .formats("d/m/yy");
    String settings =
        "decimal-separator: ',', fields: {day: {type: date, format: dd/MM/yyyy},"
            + " sum: decimal, at: {type: instant, zone: Europe/Paris}}";

    assertThat(book.in(folder, settings).rows())
        .isEqualTo(
            Rows.of("day: date, sum: decimal, at: instant")
                .row("2024-04-03", "12.50", "2024-03-01T11:00:00Z")
                .row("2024-03-01", "1.5", "2024-03-01T00:00:00Z"));
  }

  @Test
  void aFormulaGivesItsSavedResult() throws IOException {
    Sample sample =
        Book.of(
                row("a"),
                row("<c><f>0.1*30</f><v>3.0000000000000004</v></c>"),
                row("<c t='str'><f>A1</f><v>7</v></c>"),
                row("<c><f>1+1</f><v/></c>"),
                row("<c t='e'><f>1/0</f><v>#DIV/0!</v></c>"),
                row(1.5),
                row(styled(0, "1e999999999")))
            .in(folder, "fields: {a: integer}");

    assertThat(sample.run("read", "read.errors").rows("read"))
        .isEqualTo(Rows.of("a: integer").row(3).row(7));
    assertThat(sample.errors())
        .satisfiesExactly(
            error -> assertThat(error).contains("A4 holds a formula with no saved result"),
            error -> assertThat(error).contains("A5 holds the error #DIV/0!"),
            error -> assertThat(error).contains("\"1.5\" in A6 is not an integer"),
            error -> assertThat(error).contains("should hold a number"));
  }

  @Test
  void textIsJoinedAndUnescaped() throws IOException {
    Book book =
        Book.of(row(shared(2)), row(shared(0)), row(shared(1)))
            .strings(
                List.of(
                    "<r><rPr><b/></rPr><t>a </t></r><r><t>&amp; b</t></r><rPh><t>hint</t></rPh>",
                    "<t>a_x000D__x005F_x0041_$_xD83D__xDE00__xD83D_</t>",
                    "<t>name</t>"));

    assertThat(book.in(folder, "").rows())
        .isEqualTo(Rows.of("name: text").row("a & b").row("a\r_x0041_$😀\ufffd"));
  }

  @Test
  void sharedStringsThatOutgrowMemoryAreFoundInAnyOrder() throws IOException {
    IntFunction<String> text = index -> index + "é".repeat(index % 1000 == 0 ? 9000 : 300);
    List<Integer> used =
        IntStream.range(0, 3000).mapToObj(i -> 14_999 - i * 7919 % 15_000).toList();
    String rows = String.join("", used.stream().map(index -> row(shared(index))).toList());
    Book book =
        Book.of(row("a"), rows)
            .strings(
                IntStream.range(0, 15_000).mapToObj(i -> "<t>" + text.apply(i) + "</t>").toList());

    assertThat(book.in(folder, "").column()).isEqualTo(used.stream().map(text::apply).toList());
  }

  @Test
  void aColumnHasATypeOnlyIfAllItsCellsAgree() throws IOException {
    String yes = "<c t='b'><v>1</v></c>";
    Book book =
        Book.of(
                row("a", "b", "c", "d", "e", "f", "g"),
                row(1, 1, 1, 1, yes, styled(1, "45352"), "007"),
                row("", 2.5, 0.30000000000000004, "2", yes, styled(1, "45352.5"), "8"))
            .formats("d/m/yy");

    assertThat(book.in(folder, "").rows())
        .isEqualTo(
            Rows.of(
                    "a: integer, b: decimal, c: number, d: integer, e: boolean, f: timestamp, g: text")
                .row(1, "1", 1.0, 1, true, "2024-03-01T00:00:00", "007")
                .row(null, "2.5", 0.30000000000000004, 2, true, "2024-03-01T12:00:00", "8"));
  }

  @Test
  void textAmongNumbersIsReadAsTheUserSaysAndOtherwiseStaysText() throws IOException {
    Book book =
        Book.of(
                row("a", "b", "c"),
                row(120, "1", 1),
                row(shared(0), "2", "<c t='e'><v>#N/A</v></c>"),
                row(" 5 ", "3", shared(1)))
            .strings(List.of("<t>1,200</t>", "<t>n/a</t>"));

    assertThat(book.in(folder, "thousands-separator: ',', nulls: [n/a, '#N/A']").rows())
        .isEqualTo(
            Rows.of("a: integer, b: integer, c: integer")
                .row(120, 1, 1)
                .row(1200, 2, null)
                .row(5, 3, null));
    assertThat(book.in(folder, "nulls: '#N/A'").rows().fields())
        .extracting(Field::type)
        .containsOnly(Type.TEXT);
  }

  @Test
  void aDeclaredDecimalInTextIsAmbiguousBesideADecimalComma() throws IOException {
    Book book = Book.of(row("a", "v"), row("12,50", 1.255), row("x", "1.250"));

    book.in(folder, "fields: {v: decimal}");

    assertThat(
            new Trial(folder)
                .run("read: {type: excel-input, with: {file: in.xlsx, fields: {v: decimal}}}")
                .failure())
        .contains("is ambiguous", "\"1.250\" at ", "\"12,50\" at ");
  }

  @Test
  void aHeaderAmongTheRowsIsAnError() throws IOException {
    Book book = Book.of(row("item", "2023"), row("a", 1), row("item", "2023"), row("b", 3));

    assertThat(book.in(folder, "header-line: 1").errors())
        .singleElement()
        .asString()
        .contains("repeats the header");
  }

  @Test
  void resultsThatTheWorkbookDoesNotVouchForAreErrors() throws IOException {
    Book book =
        Book.of(
            row("a"),
            row("<c><f>1+1</f><v>0</v></c>"),
            row("<c><f>2+2</f><v>4</v></c>"),
            row("<c><f t='array' ref='A4:A5'>B1:B2</f><v>0</v></c>"),
            row(0),
            row(0));
    String fields = "fields: {a: integer}";

    Sample patched = book.calculation("calcId='191029' fullCalcOnLoad='true'").in(folder, fields);
    assertThat(patched.run("read", "read.errors").rows("read"))
        .isEqualTo(Rows.of("a: integer").row(0));
    assertThat(patched.errors()).hasSize(4).allMatch(error -> error.contains("not worked out"));
    assertThat(book.in(folder, fields + ", trust-formulas: true").column())
        .containsExactly(0L, 4L, 0L, 0L, 0L);

    Sample xlsxWriter = book.calculation("calcId='124519' fullCalcOnLoad='1'").in(folder, fields);
    assertThat(xlsxWriter.run("read", "read.errors").rows("read"))
        .isEqualTo(Rows.of("a: integer").row(4).row(0));
    assertThat(book.calculation("calcId='124519'").in(folder, fields).column()).hasSize(5);
  }
}
