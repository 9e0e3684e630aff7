package dev.millrace.transforms.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import dev.millrace.testkit.Trial;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTest extends TransformContract {
  private final PrintStream standardError = System.err;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  @TempDir Path folder;

  @BeforeEach
  void listen() {
    System.setErr(new PrintStream(printed, true, UTF_8));
  }

  @AfterEach
  void stopListening() {
    System.setErr(standardError);
  }

  @Override
  protected List<Case> cases() {
    Rows rows = Rows.of("id: integer, name: text").row(1, "a").row(2, null).row(3, "c");
    return List.of(Case.of(new Log(), "{fields: name, rows: 2}").given(rows).expect(rows));
  }

  @Test
  void copiesPrintTheFirstRowsInOrderAndCountTheRest() {
    Rows rows = Rows.of("name: text, id: integer");
    IntStream.rangeClosed(1, 250).forEach(id -> rows.row("x", id));

    new Trial(folder)
        .given("in", rows)
        .batchRows(3)
        .run("log: {type: log, from: in, copies: 4, with: {message: Seen, fields: id}}")
        .succeeded();

    assertThat(printed.toString(UTF_8))
        .isEqualTo(
            IntStream.rangeClosed(1, 100)
                    .mapToObj(id -> "Seen: row " + id + ": id = " + id + "\n")
                    .collect(joining())
                + "Seen: 150 more not shown; raise `rows` to see more\n");
  }

  @Test
  void controlCharactersDoNotReachTheTerminal() {
    Rows rows = Rows.of("a\7b: text, empty: text, none: text").row("\33[2J\n\233", "", null);

    new Trial(folder).given("in", rows).run("log: {type: log, from: in}").succeeded();

    assertThat(printed.toString(UTF_8))
        .isEqualTo("row 1: \"a\\u0007b\" = \"\\u001b[2J\\n\\u009b\", empty = \"\", none = null\n");
  }
}
