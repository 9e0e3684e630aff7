package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PromisesIT {
  @TempDir Path folder;

  @Test
  void theSameInputGivesTheSameBytesUnderAnyLocaleAndZone() throws IOException {
    String text =
        "id,price,day,at,ok,name\n1,12.50,2024-03-10,2024-03-10T02:30:15,true,İé\n2,,,,,\"\"\n";
    Files.writeString(folder.resolve("in.csv"), text);

    Launch.Result result =
        new Launch(folder)
            .environment("LC_ALL", "C")
            .environment("TZ", "America/New_York")
            .environment("JAVA_OPTS", "-Duser.language=tr -Duser.country=TR")
            .pipeline(
                """
                read:
                  type: csv-input
                  with: {file: in.csv, fields: {id: integer, price: decimal, day: date, at: timestamp, ok: boolean, name: text}}
                keep: {type: csv-output, from: read, with: {file: Données/out.csv}}
                print: {type: csv-output, from: keep, with: {file: "-"}}
                """)
            .run("run", "p.yaml");

    assertThat(result.exits(0).out()).isEqualTo(text);
  }

  @Test
  void aStreamThatSplitsAndRejoinsNeitherHangsNorRunsOutOfMemory() throws IOException {
    Launch.Result result =
        new Launch(folder)
            .environment("JAVA_OPTS", "-Xmx48m")
            .pipeline(
                """
                rows: {type: generate, with: {rows: 5000000}}
                ids: {type: sequence, from: rows, send: copy, with: {field: id}}
                sort: {type: sort, from: ids, copies: 3, with: {by: id}}
                merge: {type: sorted-merge, from: [ids, sort], with: {by: id}}
                """)
            .run("run", "p.yaml");

    assertThat(result.exits(0).err()).containsPattern("\nmerge +10,000,000 ");
  }

  @Test
  void theMostCopiesFitInASmallHeap() throws IOException {
    Launch.Result result =
        new Launch(folder)
            .environment("JAVA_OPTS", "-Xmx96m")
            .pipeline(
                """
                rows: {type: generate, with: {rows: 300000}}
                ids: {type: sequence, from: rows, copies: 1024, with: {field: id}}
                sort: {type: sort, from: ids, copies: 1024, with: {by: {field: id, descending: true}}}
                print: {type: csv-output, from: sort, with: {file: "-"}}
                """)
            .run("run", "p.yaml");

    assertThat(result.exits(0).out().lines().skip(1).map(Integer::valueOf))
        .isEqualTo(IntStream.range(0, 300_000).map(n -> 300_000 - n).boxed().toList());
  }
}
