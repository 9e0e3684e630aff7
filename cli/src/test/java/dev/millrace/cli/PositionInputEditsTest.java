package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edits of an incremental input's own settings, other spellings, and its files of rejects. */
@Tag("slow")
class PositionInputEditsTest {
  private static final String CSV =
      "csv-input, with: {file: '*.txt', incremental: true, nulls: [NA], skip-footer: 1, fields: {id: integer, c: text, d: text}}";
  private static final String FILTER = "id > -1 and c <> 'a > b'";

  @TempDir Path folder;
  private IncrementalLoad load;

  @BeforeEach
  void fill() throws IOException {
    load = new IncrementalLoad(folder, Product.SQLITE.create(folder));
    Files.writeString(folder.resolve("1.txt"), "id,c,d\n1,a,a\n2,NA,a\n3,b,a\n");
  }

  private String yaml(String input, String where) {
    return """
        parameters: {DAY: monday}
        transforms:
          read: {type: %s}
          some: {type: filter, from: read, with: {where: "%s"}}
          load: {type: table-output, from: some, with: {%s, table: dst, create: true}}
        """
        .formatted(input, where, load.database().settings());
  }

  private void accept(String yaml) {
    load.change(yaml, state -> state.accept(List.of("read")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          skip-footer: 1 | skip-footer: 0 | which rows it reads
          nulls: [NA] | nulls: [] | how it reads the field c
          id: integer | id: decimal | how it reads the field id
          a > b | a>b | some has been changed
          """)
  void anEditThatMayChooseOtherRowsStopsTheRun(String from, String to, String reason) {
    String yaml = yaml(CSV, FILTER);
    load.after(yaml);

    assertThat(load.failure(yaml.replace(from, to))).contains(reason, "--accept");
    accept(yaml.replace(from, to));
    assertThat(load.after(yaml.replace(from, to))).isEqualTo("1");
  }

  @Test
  void soDoesAnotherPartOfAJsonFile() throws IOException {
    Files.writeString(
        folder.resolve("a.json"), "{\"open\": [{\"id\": 1}], \"shut\": [{\"id\": 2}]}");
    String yaml =
        yaml("json-input, with: {file: '*.json', rows: open, incremental: true}", "id > 0");
    load.after(yaml);

    assertThat(load.failure(yaml.replace("rows: open", "rows: shut")))
        .contains("which rows it reads");
  }

  @Test
  void soDoesAnotherColumnForAFieldThatIsTestedWhereThereIsNoHeader() {
    String yaml = yaml(CSV.replace("nulls:", "header: false, skip-rows: 1, nulls:"), FILTER);
    String swapped = yaml.replace("c: text, d: text", "d: text, c: text");
    load.after(yaml);

    assertThat(load.failure(swapped)).contains("which column is the field c", "--accept");
  }

  @Test
  void underAHeaderTheOrderOfFieldsMayChange() {
    String yaml = yaml(CSV, FILTER);
    load.after(yaml);

    assertThat(load.after(yaml.replace("c: text, d: text", "d: text, c: text"))).isEqualTo("1");
  }

  @Test
  void howItReadsAFieldThatNothingTestsMayChange() {
    String yaml = yaml(CSV, "true");
    load.after(yaml);

    assertThat(load.after(yaml.replace("[NA]", "[none], union-by-name: true"))).isEqualTo("1 2");
  }

  @Test
  void anotherSpellingDoesNotStopTheRun() {
    String yaml =
        yaml(CSV, FILTER)
            + "  bad: {type: json-output, from: read.rejects, with: {file: bad.jsonl, append: true}}";
    load.after(yaml);

    assertThat(
            load.after(
                yaml.replace("id > -1 and c <> ", " id>-1   and c<>")
                    .replace("id: integer", "id: {type: integer}")
                    .replace("'*.txt'", "'./*.txt'")
                    .replace(
                        "nulls: [NA], skip-footer: 1", "skip-footer: 1, header: true, nulls: NA")))
        .isEqualTo("1");
  }

  @ParameterizedTest
  @CsvSource({"json, jsonl", "json, json", "csv, csv"})
  void aFileOfRejectsIsReplacedOnlyIfItHoldsNone(String format, String ending) throws IOException {
    String yaml =
        yaml(CSV, FILTER)
            + "  bad: {type: %s-output, from: read.rejects, with: {file: 'r-${DAY}.%s'}}"
                .formatted(format, ending);
    String edited = yaml.replace("id > -1", "id > -2");
    load.after(yaml);
    Files.writeString(folder.resolve("2.txt"), "id,c,d\nwrong,a,a\n0,end,a\n");
    load.after(yaml);
    Files.writeString(folder.resolve("3.txt"), "id,c,d\n4,a,a\n0,end,a\n");

    assertThat(load.given(yaml, "DAY", "tuesday")).isEqualTo("1 4");
    assertThat(load.failure(yaml)).contains("would lose the rejects", "monday");
    accept(edited);
    assertThat(load.failure(edited)).contains("would lose the rejects");
    assertThat(folder.resolve("r-monday." + ending)).content().contains("wrong");
    accept(edited);
    assertThat(load.after(edited)).isEqualTo("1 4");
  }
}
