package dev.millrace.cli.installation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.command.Subject;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Survey;
import dev.millrace.engine.plugin.Catalog;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerConsentTest {
  private static final Engine ENGINE =
      new Engine(Catalog.ofClassPath(ServerConsentTest.class.getClassLoader(), Map.of()));
  private static final String CONNECTIONS =
      """
      db: {url: "jdbc:postgresql://HOST/shop", user: me, password: hunter22}
      bucket: {url: "s3://bucket", endpoint: "http://HOST", anonymous: true, region: us-east-1}
      drop: {url: "sftp://HOST", user: me, password: hunter22}
      post: {url: "smtp://HOST", from: me@example.com}
      local: {url: local.db}
      """;
  private static final String READ = "read: {type: table-input, with: {connection: db, table: t}}";
  private static final String ROWS = "rows: {type: generate, with: {rows: 1, fields: {id: 1}}}, ";

  @TempDir Path folder;
  private final AtomicInteger calls = new AtomicInteger();
  private ServerSocket listener;

  /** A client waits for its answer, so each has been counted by the time that a check ends. */
  @BeforeEach
  void listen() throws IOException {
    listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    new Thread(
            () -> {
              while (!listener.isClosed()) {
                try (Socket unused = listener.accept()) {
                  calls.incrementAndGet();
                } catch (IOException closed) {
                  // The test is over.
                }
              }
            })
        .start();
    write("connections.yaml", CONNECTIONS);
    write("child.yaml", "transforms: {" + READ + "}");
    write("glob.yaml", "transforms: {read: {type: csv-input, with: {file: 's3://bucket/*.csv'}}}");
  }

  @AfterEach
  void close() throws IOException {
    listener.close();
  }

  private String host() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text.replace("HOST", host()));
  }

  private static Survey survey(Path file, boolean mayConnect) {
    return ENGINE.survey(
        file, SubjectOptions.of(new Subject(file, null, Map.of(), null, mayConnect)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "transforms: {" + READ + "}",
        "transforms: {"
            + ROWS
            + "w: {type: table-output, from: rows, with: {connection: db, table: t}}}",
        "transforms: {"
            + ROWS
            + "w: {type: sql, from: rows, with: {connection: db, sql: delete from t}}}",
        "transforms: {"
            + ROWS
            + "w: {type: csv-output, from: rows, with: {file: 's3://bucket/a.csv'}}}",
        "transforms: {"
            + ROWS
            + "w: {type: csv-output, from: rows, with: {file: 'sftp://HOST/a.csv'}}}",
        "transforms: {r: {type: csv-input, with: {file: 'sftp://HOST/a.zip!/a.csv'}}}",
        "transforms: {r: {type: parquet-input, with: {file: 's3://bucket/*.parquet'}}}",
        "transforms: {r: {type: pipeline, with: {file: child.yaml}}}",
        "transforms: {" + ROWS + "r: {type: for-each, from: rows, with: {file: child.yaml}}}",
        "actions: {a: {type: pipeline, with: {file: child.yaml}}}",
        "actions: {a: {type: replicate, with: {from: db, to: local, tables: t}}}"
      })
  void aFileWaitsForItsServerAndHasNoProblem(String text) throws IOException {
    Survey survey = survey(write("p.yaml", text), false);

    assertThat(calls).hasValue(0);
    assertThat(survey.problems()).isEmpty();
    assertThat(survey.notices().get(0))
        .startsWith("Waiting for a connection to ")
        .contains(host())
        .doesNotContain("hunter22");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "transforms: {r: {type: csv-input, with: {file: 'http://HOST/a.csv'}}}",
        "transforms: {r: {type: http-input, with: {url: 'http://HOST/a'}}}",
        "actions: {a: {type: pipeline, with: {file: glob.yaml}}}",
        "transforms: {r: {type: list-files, with: {files: 'sftp://HOST/*'}}}",
        "actions: {a: {type: mail, with: {connection: post, to: you@example.com, subject: Hi}}}",
        "actions: {a: {type: sql, with: {connection: db, sql: delete from t}}}",
        "actions: {a: {type: file-exists, with: {file: 's3://bucket/a'}}}"
      })
  void whatACheckDoesNotNeedIsNeverReached(String text) throws IOException {
    Survey survey = survey(write("p.yaml", text), true);

    assertThat(calls).hasValue(0);
    assertThat(survey.problems()).isEmpty();
  }

  @Test
  void aSqliteFileIsReadThoughItsPositionIsKeptOnAServer() throws Exception {
    try (Connection local =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("local.db"));
        Statement statement = local.createStatement()) {
      statement.execute("create table t (id integer primary key)");
    }
    Path file =
        write(
            "p.yaml",
            """
            transforms:
              r: {type: table-input, with: {connection: local, table: t, incremental: {cursor: id}}}
              w: {type: table-output, from: r, with: {connection: db, table: t}}
            """);

    Survey survey = survey(file, false);

    assertThat(calls).hasValue(0);
    assertThat(survey.problems()).isEmpty();
    assertThat(survey.planned().fields()).containsKey("r");
  }

  @Test
  void aBrokenProjectOpensNoWay() throws IOException {
    write("millrace.yaml", "environments: 3");

    survey(
        write(
            "p.yaml",
            "transforms: {r: {type: table-input, with: {url: 'jdbc:postgresql://HOST/a', table: t}}}"),
        false);

    assertThat(calls).hasValue(0);
  }

  @Test
  void consentIsForTheServersThatWereNamed() throws IOException {
    Path file = folder.resolve("child.yaml");
    Grants.allow(file, List.of("jdbc:postgresql://" + host() + "/shop"));
    assertThat(survey(file, true).problems().get(0).message()).contains("cannot connect");
    assertThat(calls.getAndSet(0)).isPositive();

    write("connections.yaml", CONNECTIONS.replace("/shop", "/other"));

    assertThat(survey(file, true).notices())
        .containsExactly("Waiting for a connection to jdbc:postgresql://" + host() + "/other");
    assertThat(calls).hasValue(0);
  }
}
