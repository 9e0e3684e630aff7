package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExamplesIT {
  @TempDir Path folder;

  private Launch.Result run(String command, String example, String... more) throws IOException {
    String file = Launch.PROJECT.resolve("examples/" + example).toString();
    return new Launch(folder)
        .environment("JAVA_OPTS", "-Xmx48m")
        .run(Stream.concat(Stream.of(command, file), Stream.of(more)).toArray(String[]::new))
        .exits(0);
  }

  @ParameterizedTest
  @CsvSource({
    "distribute.yaml, 10, 10, 5",
    "copy.yaml, 10, 20, 10",
    "distribute.yaml, 10000000, 10000000, 5000000",
    "copy.yaml, 10000000, 20000000, 10000000"
  })
  void rowsAreSharedAsSendSays(String example, long rows, long written, long each)
      throws IOException {
    Launch.Result result = run("run", example, "-p", "ROWS=" + rows, "--metrics", "m.json");

    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .containsPattern(String.format(Locale.ROOT, "Add sequence +%,d +%,d ", rows, written));
    assertThat(folder.resolve("m.json"))
        .content()
        .contains(
            "\"status\":\"succeeded\"",
            "\"name\":\"dummy-1\",\"type\":\"dummy\",\"read\":" + each + ",",
            "\"name\":\"dummy-2\",\"type\":\"dummy\",\"read\":" + each + ",");
  }

  @Test
  void aSlowTransformInCopiesKeepsTheOrderAndIsTheBottleneck() throws IOException {
    Launch.Result result = run("run", "copies.yaml");

    assertThat(result.out().lines().skip(1))
        .isEqualTo(IntStream.rangeClosed(1, 40).mapToObj(Integer::toString).toList());
    assertThat(result.err())
        .contains(
            "copy 4", "The bottleneck was Slow step, which was waiting. More copies would help");
  }

  @Test
  void theSampleIsSortedByName() throws IOException {
    List<String> lines = Files.readAllLines(Launch.PROJECT.resolve("examples/data/elements.csv"));
    lines.subList(1, lines.size()).sort(Comparator.comparing(line -> line.split(",", -1)[2]));

    assertThat(run("run", "sort.yaml").out().lines()).isEqualTo(lines);
  }

  @Test
  void aPathGivenAsAParameterIsRelativeToTheWorkingDirectory() throws IOException {
    Files.writeString(folder.resolve("mine.csv"), "n\n10\n9\n");

    run("run", "sort.yaml", "-p", "IN=mine.csv", "-p", "BY=n", "-p", "OUT=new/sorted.csv");

    assertThat(folder.resolve("new/sorted.csv")).hasContent("n\n9\n10\n");
  }

  @Test
  void theReportHasALineForEachPeriod() throws IOException {
    assertThat(run("run", "report.yaml").out())
        .startsWith("period,elements,greatest weight,most neutrons\n7,3,238.03,146\n")
        .hasLineCount(8);
  }

  @Test
  void theLoadKeepsTheGoodSalesAndSetsTheOthersAside() throws IOException {
    run("run", "load.yaml", "-p", "OUT=out");
    run("run", "load.yaml", "-p", "OUT=out");

    Launch.Result result =
        new Launch(folder)
            .pipeline(
"""
loaded: {type: table-input, with: {url: out/shop.db, sql: "select sale, total from sales"}}
doubtful: {type: excel-input, with: {file: out/doubtful.xlsx, fields: {sale: integer}}}
print: {type: csv-output, from: loaded, with: {file: "-"}}
keep: {type: csv-output, from: doubtful, with: {file: doubtful.csv}}
""")
            .run("run", "p.yaml")
            .exits(0);

    assertThat(result.out()).isEqualTo("sale,total\n1,24.00\n2,10.00\n3,42.00\n6,15.00\n9,8.00\n");
    assertThat(folder.resolve("doubtful.csv")).hasContent("sale\n7\n8\n");
    assertThat(folder.resolve("out/unreadable.csv")).content().contains("2024-02-30", "some");
  }

  @Test
  void previewPrintsTheFirstRowsAndWritesNothing() throws IOException {
    Launch.Result result =
        run("preview", "sort.yaml", "Write", "--rows", "2", "-p", "OUT=sorted.csv");

    assertThat(result.out().lines().map(line -> line.strip().replaceAll(" +", " ")))
        .containsExactly(
            "number symbol name period weight",
            "(integer) (text) (text) (integer) (decimal)",
            "89 Ac Actinium 7 null",
            "13 Al Aluminium 3 26.982");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void explainShowsFieldsCopiesAndWhatCannotBeTakenBack() throws IOException {
    assertThat(run("explain", "sort.yaml").out())
        .contains(
            "weight: decimal",
            "copies: 4",
            "from: each copy of Sort",
            "Write writes standard output");
  }
}
