package dev.millrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Runs the command with the real DuckDB, and scripts that stand in for Millrace and Hop. */
@DisabledOnOs(OS.WINDOWS)
class BenchmarksTest {
  private static final String COPY_EXPECTED = "cp \"$out/expected.csv\" \"$out/sort.csv\"";

  @TempDir Path root;
  private final StringWriter printed = new StringWriter();

  @BeforeEach
  void copyTheQuery() throws IOException {
    Path workloads = Files.createDirectories(root.resolve("benchmarks/workloads"));
    Files.copy(Path.of("workloads/sort.sql"), workloads.resolve("sort.sql"));
  }

  @Test
  void aRightRunIsShownBesideItsPeers() throws IOException {
    script("millrace", metrics("write", 50) + COPY_EXPECTED);
    Path hop = script("hop-run", "echo \"$@\" > \"$out/arguments\"\n" + COPY_EXPECTED);

    assertThat(run("sort", "--rows=50", "--hop-run=" + hop)).isZero();

    assertThat(printed.toString())
        .containsSubsequence(
            "sort, 50 rows", "Millrace", "DuckDB", "in the query", "Apache Hop", "at most 1.5");
    assertThat(root.resolve("benchmarks/target/out/arguments"))
        .content(UTF_8)
        .matches("-f /.*/sort.hpl -r local -p DATA=/.*,OUT=/.*\n");
  }

  @Test
  void aFileThatDiffersFromDuckDbsFails() throws IOException {
    script("millrace", metrics("write", 50) + "echo order_id > \"$out/sort.csv\"");
    assertThat(run("sort", "--rows=50")).isOne();
    assertThat(printed.toString()).contains("differs from DuckDB's", "at byte 8");
  }

  @Test
  void aWrongCountOfRowsFails() throws IOException {
    script("millrace", metrics("dummy-1", 10));
    assertThat(run("start")).isOne();
    assertThat(printed.toString()).contains("{dummy-1=10}", "dummy-1=5");
  }

  @Test
  void aFailedRunShowsWhatItPrinted() throws IOException {
    script("millrace", "echo no luck >&2; exit 3");
    assertThat(run("start")).isOne();
    assertThat(printed.toString()).contains("exited with 3", "no luck");
  }

  @Test
  void inputOfAnotherSizeIsLeftAlone() throws IOException {
    Path orders = Files.writeString(root.resolve("orders.csv"), "order_id\n1\n");
    assertThat(run("sort", "--data=" + root)).isOne();
    assertThat(printed.toString()).contains("has 1 rows, not 5000000");
    assertThat(orders).hasContent("order_id\n1\n");
  }

  @Test
  void anUnknownWorkloadIsRefusedWithTheKnownOnes() {
    assertThat(run("srot")).isEqualTo(2);
    assertThat(printed.toString()).contains("\"srot\"", "distribute");
  }

  private static String metrics(String transform, int read) {
    return """
    echo '{"transforms": [{"name": "%s", "read": %s, "copies": [{"read": 0}]}]}' > "$4"
    """
        .formatted(transform, read);
  }

  private Path script(String name, String body) throws IOException {
    String start = "#!/bin/sh\nout='" + root.resolve("benchmarks/target/out") + "'\n";
    Path script = Files.writeString(root.resolve(name), start + body);
    return Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
  }

  private int run(String... arguments) {
    PrintWriter writer = new PrintWriter(printed, true);
    return new CommandLine(new Benchmarks(root))
        .setOut(writer)
        .setErr(writer)
        .execute(Stream.concat(Stream.of("--runs=1"), Stream.of(arguments)).toArray(String[]::new));
  }
}
