package dev.millrace.transforms.csvoutput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DialectsTest {
  private static final String FIELDS = "id: integer, note: text";
  private static final Rows ROWS =
      Rows.of(FIELDS).row(1, "it's").row(2, "a,b").row(3, " c\n").row(4, "").row(null, null);

  @TempDir Path folder;

  @Test
  void eachQuotingHasItsOwnValuesInQuotes() throws IOException {
    assertThat(written(ROWS, "quoting: text, quote: \"'\""))
        .isEqualTo("id,'note'\n1,'it''s'\n2,'a,b'\n3,' c\n'\n4,''\n,\n");
    assertThat(written(ROWS, "quoting: minimal"))
        .isEqualTo("id,note\n1,it's\n2,\"a,b\"\n3, c\n\n4,\n,\n");
    assertThat(written(ROWS, "quoting: never"))
        .isEqualTo("id,note\n1,it's\n2,a,b\n3, c\n\n4,\n,\n");
  }

  @Test
  void aFileWithNoHeaderIsAppendedToWithItsOwnLineEnd() throws IOException {
    Files.writeString(folder.resolve("out.csv"), "0,x");
    assertThat(
            written(
                Rows.of(FIELDS).row(1, "a"),
                "header: false, line-end: crlf, append: true, footer: END"))
        .isEqualTo("0,x\r\n1,a\r\nEND");
  }

  @Test
  void fieldsAreChosenNamedAndFormattedWhileTheRowsPassUnchanged() throws IOException {
    Rows rows = Rows.of("day: date, price: decimal, n: integer").row("2024-03-01", "1234.565", 1);
    assertThat(
            written(
                rows,
                "fields: [{field: price, as: Price, format: '#,##0.00'}, {field: day, format: d MMM"
                    + " yyyy}]"))
        .isEqualTo("Price,day\n\"1,234.56\",1 Mar 2024\n");
  }

  @Test
  void aFormatThatDoesNotSuitItsFieldIsRefused() {
    assertThat(
            new Trial(folder)
                .given("in", ROWS)
                .refusal(transform("fields: [{field: note, format: '0.0'}]")))
        .contains("field \"note\": only numbers, dates and times have a format");
  }

  @Test
  void withoutWriteEmptyNoRowsLeaveTheOldFile() throws IOException {
    Files.writeString(folder.resolve("out.csv"), "old");
    assertThat(written(Rows.of(FIELDS), "write-empty: false")).isEqualTo("old");
    assertThat(written(Rows.of(FIELDS).row(1, "a"), "write-empty: false"))
        .isEqualTo("id,note\n1,a\n");
  }

  @Test
  void aFieldNamesEachRowsFileButNoneOutsideTheFolder() throws IOException {
    String write =
        "write: {type: csv-output, from: in, with: {file: out, path-by: note, fields: [id]}}";
    Rows rows = Rows.of(FIELDS).row(1, "a/x.csv").row(2, "y.csv").row(3, "a/x.csv");
    assertThat(new Trial(folder).given("in", rows).run(write, "write").rows("write"))
        .isEqualTo(rows);
    assertThat(folder.resolve("out/a/x.csv")).hasContent("id\n1\n3\n");
    assertThat(
            new Trial(folder).given("in", Rows.of(FIELDS).row(1, "../z.csv")).run(write).failure())
        .contains("it leads outside that folder");
    assertThat(new Trial(folder).given("in", Rows.of(FIELDS).row(1, null)).run(write).failure())
        .contains("the field in `path-by` is empty");
  }

  private String written(Rows rows, String settings) throws IOException {
    assertThat(new Trial(folder).given("in", rows).run(transform(settings), "write").rows("write"))
        .isEqualTo(rows);
    return Files.readString(folder.resolve("out.csv"));
  }

  private static String transform(String settings) {
    return "write: {type: csv-output, from: in, copies: 2, with: {file: out.csv, "
        + settings
        + "}}";
  }
}
