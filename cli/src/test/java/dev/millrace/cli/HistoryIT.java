package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class HistoryIT {
  @TempDir Path folder;
  @TempDir Path elsewhere;

  private Launch in(Path directory) {
    return new Launch(directory)
        .environment("MILLRACE_HISTORY", elsewhere.resolve("history").toString());
  }

  private Launch launch() {
    return in(folder);
  }

  private void save(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private JsonNode history(String... arguments) throws IOException {
    String[] words =
        Stream.concat(Stream.of("history", "--format", "json"), Stream.of(arguments))
            .toArray(String[]::new);
    return JsonMapper.shared().readTree(launch().run(words).exits(0).out());
  }

  private List<String> statuses() throws IOException {
    return history().valueStream().map(run -> run.get("status").asString()).toList();
  }

  private void assertPrivateAndWithout(String secret) throws IOException {
    try (Stream<Path> files = Files.walk(elsewhere.resolve("history"))) {
      for (Path file : files.toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
            .isEqualTo(Files.isDirectory(file) ? "rwx------" : "rw-------");
        if (Files.isRegularFile(file)) {
          assertThat(file).content(UTF_8).doesNotContain(secret);
        }
      }
    }
  }

  @Test
  void theRecordHasWhatFilesAndSqlHaveDoneAndNothingThatWasTakenBack() throws IOException {
    save("in/a.csv", "a");
    save("in/b.csv", "b");
    save("old.txt", "");
    save(
        "w.yaml",
        """
        actions:
          move: {type: files, with: {move: in/*.csv, to: done/}}
          zip: {type: files, with: {zip: done/*.csv, to: all.zip}}
          unzip: {type: files, with: {unzip: all.zip, to: again/}}
          delete: {type: files, with: {delete: old.txt}}
          fill:
            type: sql
            with: {url: d.db, create: true, sql: "create table t(a); insert into t values (1), (2); create index i on t(a); update t set a = '${env:WORD}' returning a"}
          fail: {type: sql, with: {url: d.db, sql: "delete from t; delete from absent"}}
        """);

    launch().environment("WORD", "hunter2").run("run", "w.yaml").exits(1);

    JsonNode record = history("last");
    assertThat(record.get("rowsWritten").asInt()).isEqualTo(4);
    assertThat(
            record
                .get("datasets")
                .valueStream()
                .map(
                    each ->
                        String.join(
                                " ",
                                each.get("direction").asString(),
                                each.get("name").asString().replace(folder + "/", ""),
                                each.path("rows").asString("") + each.path("counts"))
                            .strip()))
        .containsExactly(
            "read in/ {\"moved\":2}",
            "written done/ {\"moved\":2}",
            "read done/ {\"zipped\":2}",
            "written all.zip",
            "read all.zip {\"unzipped\":1}",
            "written again/ {\"unzipped\":2}",
            "written old.txt {\"deleted\":1}",
            "written create table t(a)",
            "written insert into t values (1), (2) 2",
            "written create index i on t(a)",
            "written update t set a = '***' returning a 2");
  }

  @Test
  void theRecordHasTheLogWithoutWhatMayBeSecretAndThePictureAsItWas() throws IOException {
    save(
        "w.yaml",
        """
        parameters: {REGION: "${env:REGION}", API_KEY: }
        actions:
          say: {type: log, with: {message: "Loading ${REGION}"}, on-success: echo}
          echo: {type: command, with: {program: echo, arguments: [got, "${env:WORD}", "${API_KEY}"]}}
        layout: {say: [10, 20.5], echo: [left, top]}
        """);

    launch()
        .environment("REGION", "north")
        .environment("WORD", "hunter2")
        .run("run", "w.yaml", "-p", "API_KEY=hunter2b")
        .exits(0);

    JsonNode record = history("last");
    assertThat(record.get("log").toString()).contains("say: Loading north", "got *** ***");
    assertThat(record.get("picture").toString())
        .contains("\"at\":[10,20]", "\"output\":\"on-success\",\"target\":\"echo\"");
    assertPrivateAndWithout("hunter2");
  }

  @Test
  void aRejectedRowsPasswordIsNeitherInItsCauseNorInItsLine() throws IOException {
    save("logins.csv", "id,password\n1,hunter2\nx,hunter2\n");
    save(
        "p.yaml",
        """
        transforms:
          read: {type: csv-input, with: {file: logins.csv, fields: {id: integer, password: text}}}
          check: {type: validate, from: read, with: {rules: {long: length(password) >= 12}}}
          bad: {type: json-output, from: "*.rejects", with: {file: bad.jsonl}}
        """);

    launch().run("run", "p.yaml").exits(0);

    assertThat(history("last").toString()).contains("is broken", "is not an integer");
    assertPrivateAndWithout("hunter2");
  }

  @Test
  void thePasswordOfAConnectionThatIsNotUsedIsNotRecorded() throws IOException {
    save("connections.yaml", "shop: {url: shop.db, password: '${WORD}'}");
    save("p.yaml", "parameters: {WORD: }\ntransforms: {g: {type: generate, with: {rows: 1}}}");

    launch().run("run", "p.yaml", "-p", "WORD=hunter2").exits(0);

    assertPrivateAndWithout("hunter2");
  }

  /** Its loop adds each region's rows to one file, and fails at the second region. */
  private void saveALoop() throws IOException {
    save(
        "flows/w.yaml",
        """
        parameters: {OUT: , DAY: "${env:DAY}", TOKEN: ""}
        actions:
          first: {type: set, with: {parameters: {TO: "${OUT}", API_KEY: "${env:WORD}"}}}
          list: {type: pipeline, with: {file: regions.yaml}}
          each:
            type: for-each
            with: {rows: list, file: load.yaml, parameters: {TO: "${TO}"}}
          last: {type: command, with: {program: sh, arguments: [-c, 'echo "$1" > said', sh, "${API_KEY}"]}}
        """);
    save("flows/regions.csv", "REGION\na\nb\n");
    save(
        "flows/regions.yaml",
        """
        transforms:
          read: {type: csv-input, with: {file: regions.csv}}
          out: {type: rows-output, from: read}
        """);
    save(
        "flows/load.yaml",
        """
        parameters: {REGION: , TO: }
        transforms:
          read: {type: csv-input, with: {file: "${REGION}.csv", fields: {id: integer}}}
          write: {type: csv-output, from: read, with: {file: "${TO}", append: true}}
        """);
    save("flows/a.csv", "id\n1\n");
    save("flows/b.csv", "id\nseven\n");
  }

  private Launch withVariables(Launch launch) {
    return launch.environment("DAY", "2024-03-10").environment("WORD", "swordfish");
  }

  @Test
  void everyRunLeavesAPrivateRecordWithoutItsSecretsAndNothingElseDoes() throws IOException {
    save(
        "p.yaml",
        """
        parameters: {X: , NOTE: plain}
        transforms:
          read: {type: table-input, with: {url: t.db, password: "${X}", sql: "select 1 as x"}}
        """);
    save("t.db", "");
    save("broken.yaml", "transforms: [");
    launch().after("umask 0").run("run", "p.yaml", "-p", "X=swordfish", "--job", "j").exits(0);
    launch().run("run", "broken.yaml", "-p", "X=swordfish").exits(2);
    launch().run("check", "p.yaml", "-p", "X=swordfish").exits(0);

    assertThat(statuses()).containsExactly("refused", "succeeded");
    assertThat(history("last", "--job", "j").get("parameters").toString())
        .contains("\"X\":\"***\"", "\"NOTE\":\"plain\"");
    assertThat(launch().run("history", "--limit", "1").exits(0).err()).contains("older runs");
    assertPrivateAndWithout("swordfish");
  }

  @Test
  void aHistoryThatCannotBeWrittenDoesNotFailTheRun() throws IOException {
    save("file", "");
    String err =
        new Launch(folder)
            .environment("MILLRACE_HISTORY", "file/history")
            .pipeline("rows: {type: generate, with: {rows: 1}}")
            .run("run", "p.yaml")
            .exits(0)
            .err();

    assertThat(err).containsOnlyOnce("cannot write the history");
  }

  /** Starts a workflow, and waits until its second action reads standard input. */
  private Process waiting(Launch launch, String... arguments) throws IOException {
    save(
        "p.yaml",
        "transforms: {read: {type: json-input, with: {file: '-', lines: true, fields: {id: integer}}}}");
    save(
        "w.yaml",
        """
        actions:
          say: {type: log, with: {message: hello}}
          wait: {type: pipeline, with: {file: p.yaml}}
        """);
    Process process = launch.start(arguments);
    BufferedReader err = new BufferedReader(new InputStreamReader(process.getErrorStream(), UTF_8));
    assertThat(err.lines().anyMatch(line -> line.contains("wait: started"))).isTrue();
    return process;
  }

  @Test
  void aRunIsRunningUntilItsProcessIsKilled() throws IOException {
    Process process = waiting(launch(), "run", "w.yaml");
    try {
      assertThat(statuses()).containsExactly("running");
    } finally {
      process.toHandle().destroyForcibly();
      process.onExit().join();
    }

    assertThat(statuses()).containsExactly("killed");
    assertThat(history("last").get("action").asString()).isEqualTo("wait");
    assertThat(history("last").get("rowsWritten").isNull()).isTrue();
    assertThat(history().get(0).get("rowsWritten").isNull()).isTrue();
    assertThat(launch().run("history", "restart", "last").exits(2).err()).contains("was killed");
  }

  @Test
  void aSignalCancelsARunAndItsRestartFromAnotherFolder() throws IOException {
    Process first = waiting(launch(), "run", "w.yaml");
    first.toHandle().destroy();
    Launch.finish(first).exits(143);
    Process second = waiting(in(elsewhere), "history", "restart", "last");
    second.toHandle().destroy();
    Launch.finish(second).exits(143);

    assertThat(statuses()).containsExactly("cancelled", "cancelled");
    assertThat(launch().run("history", "restart", "last").exits(0).err()).doesNotContain("hello");
  }

  @Test
  void aRestartGoesOnFromAnyFolderOnceAndAsksForWhatIsNotStored() throws IOException {
    saveALoop();
    String failed =
        withVariables(launch())
            .run("run", "flows/w.yaml", "-p", "OUT=all.csv", "-p", "TOKEN=hunter2")
            .exits(1)
            .err();
    String id = history().get(0).get("id").asString();
    assertThat(failed).contains("history restart " + id);
    assertThat(launch().run("history", id.substring(16)).exits(0).out())
        .contains("REGION=b", "seven", "DAY = 2024-03-10", "history restart " + id)
        .contains("4 read, 1 written", "all.csv: 1 row", "Rejected by each > ");
    save("flows/b.csv", "id\n7\n");

    assertThat(in(elsewhere).run("history", "restart", id).exits(2).err())
        .contains("-p 'TOKEN=***'", "or set WORD");
    Launch again = withVariables(in(elsewhere)).environment("DAY", "2024-03-11");
    assertThat(again.run("history", "restart", id, "-p", "TOKEN=hunter2").exits(2).err())
        .contains("DAY was \"2024-03-10\"");
    withVariables(again);
    Process one = again.start("history", "restart", id, "-p", "TOKEN=hunter2");
    Process other = again.start("history", "restart", id, "-p", "TOKEN=hunter2");

    assertThat(List.of(Launch.finish(one).status(), Launch.finish(other).status()))
        .containsExactlyInAnyOrder(0, 2);
    assertThat(folder.resolve("all.csv")).hasContent("id\n1\n7");
    assertThat(folder.resolve("flows/said")).hasContent("swordfish");
    assertThat(history("last", "--status", "succeeded").get("continues").asString()).isEqualTo(id);
    assertThat(again.run("history", "restart", id).exits(2).err()).contains("already");
    assertPrivateAndWithout("swordfish");
    assertPrivateAndWithout("hunter2");
  }

  @Test
  void thePrintedCommandResumesWithTheHistoryOff() throws IOException {
    saveALoop();
    Launch launch = withVariables(new Launch(folder)).environment("MILLRACE_HISTORY", "off");
    String failed = launch.run("run", "flows/w.yaml", "-p", "OUT=all.csv").exits(1).err();
    save("flows/b.csv", "id\n7\n");
    assertThat(failed).contains("--resume").doesNotContain("history restart");

    int line = failed.lastIndexOf('\n', failed.lastIndexOf(Launch.HOME.toString()));
    launch.command("sh", "-c", failed.substring(line + 1));
    launch.run().exits(0);

    assertThat(launch.run().exits(2).err()).contains("has been used");
    assertThat(folder.resolve("all.csv")).hasContent("id\n1\n7");
    assertThat(folder.resolve("off")).doesNotExist();
  }

  @Test
  void onlyALaterRunOfTheSameJobMakesARunStale() throws IOException {
    save("millrace.yaml", "environments: {dev: {}, prod: {}}");
    save(
        "w.yaml",
        "parameters: {WHO: }\nactions: {ready: {type: file-exists, with: {file: '${WHO}'}}}");
    launch().run("run", "w.yaml", "-p", "WHO=a", "--env", "dev").exits(1);
    launch().environment("MILLRACE_ENV", "prod").run("run", "w.yaml", "-p", "WHO=a").exits(1);
    launch().run("run", "w.yaml", "-p", "WHO=b", "--env", "prod").exits(1);
    launch().run("run", "w.yaml", "-p", "WHO=a", "--env", "dev").exits(1);
    JsonNode runs = history();
    save("a", "");

    assertThat(launch().run("history", "restart", runs.get(3).get("id").asString()).exits(2).err())
        .contains("the later run " + runs.get(0).get("id").asString());
    launch()
        .environment("MILLRACE_ENV", "dev")
        .run("history", "restart", runs.get(2).get("id").asString())
        .exits(0);
    assertThat(history("last").get("environment").asString()).isEqualTo("prod");
  }

  @Test
  void aRestartThatWouldRepeatWorkIsRefused() throws IOException {
    save(
        "p.yaml",
        """
        transforms:
          rows: {type: generate, with: {rows: 1, fields: {id: 1}}, send: copy}
          write: {type: csv-output, from: rows, with: {file: out.csv, append: true}}
          out: {type: rows-output, from: rows}
        """);
    save("q.yaml", "transforms: {in: {type: rows-input}, stop: {type: abort, from: in}}");
    save(
        "w.yaml",
        """
        actions:
          give: {type: pipeline, with: {file: p.yaml}}
          take: {type: pipeline, with: {file: q.yaml, rows: give}}
        """);
    assertThat(launch().run("run", "w.yaml").exits(1).err()).doesNotContain("history restart");

    assertThat(launch().run("history", "restart", "last").exits(2).err())
        .contains("would repeat what is already done by: give");
  }
}
