package dev.millrace.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.command.RunViewer;
import dev.millrace.cli.serve.RunProcess.Ending;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class StatusServerTest {
  private static final String TOKEN = "0123456789abcdef";

  private ServedProject project;
  private StatusServer server;
  private volatile Optional<RunViewer> viewer = Optional.empty();

  @BeforeEach
  void serve(@TempDir Path folder) throws IOException {
    project = new ServedProject(folder);
    project
        .schedules("'<b>\"\\': {file: p.yaml, cron: '@hourly', alert: alert.yaml, env: prod}")
        .start();
    server = new StatusServer(0, TOKEN);
    server.serve(
        project.scheduler()::status,
        new StatusPage(folder, Optional.empty()),
        () -> viewer,
        project.clock);
  }

  @AfterEach
  void close() {
    server.close();
    project.close();
  }

  private String ask(String request, String... headers) throws IOException {
    try (Socket socket = new Socket(server.address().getHost(), server.address().getPort())) {
      String all = Stream.of(headers).map(header -> header + "\r\n").collect(joining());
      String host = all.contains("Host") ? "" : "Host: " + server.address().getAuthority() + "\r\n";
      socket
          .getOutputStream()
          .write(
              (request + " HTTP/1.1\r\nConnection: close\r\n" + host + all + "\r\n")
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private String get(String path) throws IOException {
    return ask("GET /" + TOKEN + "/" + path);
  }

  @Test
  void itAnswersOnlyTheTokenFromItsOwnOrigin() throws IOException {
    String request = "GET /" + TOKEN + "/health";
    assertThat(List.of(ask(request), ask("GET /health", "Authorization: Bearer " + TOKEN)))
        .allMatch(answer -> answer.startsWith("HTTP/1.1 200") && answer.endsWith("\nok\n"));
    assertThat(
            List.of(
                ask("GET /health"),
                ask("GET /metrics", "Authorization: Bearer wrong"),
                ask("GET /" + TOKEN + "x/health"),
                ask(request, "Host: example.com"),
                ask(request, "Origin: http://example.com")))
        .allMatch(answer -> answer.startsWith("HTTP/1.1 403"));
    assertThat(ask("POST /" + TOKEN + "/")).startsWith("HTTP/1.1 405");
    assertThat(get("runs/../../token")).startsWith("HTTP/1.1 404");
  }

  @Test
  void aSchedulerThatIsStuckIsUnhealthy() throws IOException {
    project.clock.elapsed = Duration.ofSeconds(31);
    assertThat(get("health")).startsWith("HTTP/1.1 503").contains("stuck for 31s");

    project.pass("0");
    assertThat(get("health")).startsWith("HTTP/1.1 200");
  }

  @Test
  void aFailedAlertShowsEverywhereAndNamesStayText() throws IOException {
    project.runsEnd = Ending.failure("no table");
    project.alertsEnd = Ending.failure("<script>");
    project.pass("1h");

    String labels = "{schedule=\"<b>\\\"\\\\\",environment=\"prod\"";
    assertThat(get("health")).startsWith("HTTP/1.1 503").contains("<script>");
    assertThat(get("metrics"))
        .contains(
            "text/plain; version=0.0.4",
            "\nmillrace_healthy 0\n",
            "\n# TYPE millrace_schedule_runs_total counter\n",
            "\nmillrace_schedule_runs_total" + labels + ",status=\"failed\"} 1\n",
            "\nmillrace_schedule_alerts_total" + labels + ",status=\"failed\"} 1\n",
            "\nmillrace_schedule_next_timestamp_seconds" + labels + "} 1736474400\n");
    assertThat(get(""))
        .contains("&lt;b&gt;", "&lt;script&gt;", "2025-01-10 02:00:00 UTC")
        .doesNotContain("<b>", "<script");
  }

  @Test
  void aPluginsPageIsBehindTheSameChecksAndHoldsThePlainOne() throws IOException {
    viewer =
        Optional.of(
            (path, query, archive, folder) ->
                Optional.of(
                    new RunViewer.Content(
                        200,
                        "text/html",
                        path.isEmpty() ? RunViewer.NO_SCRIPT : archive.schedules(folder))));

    assertThat(get(""))
        .contains("default-src 'self'", "<noscript><p>", "&lt;b&gt;")
        .doesNotContain("unsafe-inline");
    assertThat(get("api/schedules"))
        .contains("\"state\":\"waiting\"", "\"next\":[1736470800000,1736474400000,");
    assertThat(get("health")).endsWith("\nok\n");
    assertThat(ask("GET /api/schedules")).startsWith("HTTP/1.1 403");
    assertThat(ask("POST /" + TOKEN + "/api/schedules")).startsWith("HTTP/1.1 405");
  }

  @Test
  void aPluginThatWasBuiltWithoutItsPageLeavesThePlainOne() throws IOException {
    viewer = Optional.of((path, query, archive, folder) -> Optional.empty());

    assertThat(get("")).contains("<h1>Schedules of", "default-src 'none'");
    assertThat(get("api/schedules")).startsWith("HTTP/1.1 404");
  }

  @Test
  void theTokenLastsAndIsPrivate() throws IOException {
    ServeToken token = ServeToken.of(project.folder, Map.of());
    Path file = Path.of(token.source());
    assertThat(ServeToken.of(project.folder, Map.of())).isEqualTo(token);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");

    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    assertThatThrownBy(() -> ServeToken.of(project.folder, Map.of()))
        .hasMessageContaining("anyone can read");
    assertThat(ServeToken.of(project.folder, Map.of(ServeToken.VARIABLE, TOKEN)).text())
        .isEqualTo(TOKEN);
    assertThatThrownBy(() -> ServeToken.of(project.folder, Map.of(ServeToken.VARIABLE, "short")))
        .hasMessageContaining("16 to 200");
  }
}
