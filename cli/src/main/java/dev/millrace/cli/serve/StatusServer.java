package dev.millrace.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.api.command.RunViewer;
import dev.millrace.api.command.TokenGate;
import dev.millrace.cli.history.HistoryArchive;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Serves the health check, the metrics and the page, on loopback alone. It changes nothing. */
final class StatusServer implements AutoCloseable {
  private static final String BEARER = "Bearer ";
  private static final String TEXT = "text/plain";
  private static final String HTML = "text/html";
  private static final Map<String, String> HEADERS =
      Map.of(
          "Referrer-Policy", "same-origin",
          "X-Content-Type-Options", "nosniff",
          "Cache-Control", "no-store");

  private static final String POLICY =
      "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; ";

  /** Takes the part of its content security policy that says what it may load. */
  private record Answer(int status, String type, String body, String sources) {
    Answer(int status, String type, String body) {
      this(status, type, body, "default-src 'none'; style-src 'unsafe-inline'");
    }
  }

  private static final Answer NO_SUCH_PAGE =
      new Answer(HttpURLConnection.HTTP_NOT_FOUND, TEXT, "There is no such page.\n");

  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final TokenGate gate;

  /** Takes the port, and answers nothing until {@link #serve}. */
  StatusServer(int port, String token) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    // A request that is never finished would keep its thread for ever.
    System.setProperty("sun.net.httpserver.maxReqTime", "30");
    try {
      http = HttpServer.create(TokenGate.loopback(port), 0);
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException(
          "cannot listen on port %d: %s; choose another with --port"
              .formatted(port, e.getMessage()),
          e);
    }
    gate = new TokenGate(http.getAddress().getPort(), token);
  }

  /** Takes the plain page, and what gives a plugin's better one, if there is any. */
  void serve(
      Supplier<ServerStatus> status,
      StatusPage page,
      Supplier<Optional<RunViewer>> viewer,
      ServeClock clock) {
    http.createContext(
        "/",
        exchange -> {
          try (exchange) {
            send(exchange, answer(exchange, status.get(), page, viewer, clock));
          }
        });
    http.setExecutor(threads);
    http.start();
  }

  /** Returns the page's address, with its token. */
  URI address() {
    return gate.address();
  }

  private Answer answer(
      HttpExchange exchange,
      ServerStatus status,
      StatusPage page,
      Supplier<Optional<RunViewer>> viewer,
      ServeClock clock)
      throws IOException {
    String path = admit(exchange).orElse(null);
    if (path == null) {
      return new Answer(
          HttpURLConnection.HTTP_FORBIDDEN,
          TEXT,
          "Use the address that millrace serve has logged, with the token.\n");
    } else if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
      exchange.getResponseHeaders().set("Allow", "GET, HEAD");
      return new Answer(
          HttpURLConnection.HTTP_BAD_METHOD, TEXT, "That method is not allowed here.\n");
    }
    List<String> problems = status.problems(clock);
    if (path.equals("health")) {
      return health(status, problems);
    } else if (path.equals("metrics")) {
      return ok(PrometheusText.TYPE, PrometheusText.of(status, problems.isEmpty()));
    } else if (path.startsWith(StatusPage.RUNS)) {
      return page.run(path.substring(StatusPage.RUNS.length()), clock.now())
          .map(html -> ok(HTML, html))
          .orElse(NO_SUCH_PAGE);
    }
    String query = requireNonNullElse(exchange.getRequestURI().getQuery(), "");
    RunViewer plugin = viewer.get().orElse(null);
    RunViewer.Content content =
        plugin == null
            ? null
            : plugin
                .get(
                    path,
                    query,
                    new HistoryArchive(clock::now, folder -> ScheduleJson.served(status, clock)),
                    page.project())
                .orElse(null);
    if (content == null) {
      return path.isEmpty() ? ok(HTML, page.overview(status, problems, clock.now())) : NO_SUCH_PAGE;
    }
    String text =
        path.isEmpty()
            ? content
                .text()
                .replace(
                    RunViewer.NO_SCRIPT,
                    "<noscript>" + page.tables(status, problems, clock.now()) + "</noscript>")
            : content.text();
    return new Answer(content.status(), content.type(), text, "default-src 'self'");
  }

  /** A monitor can give the token in a header, and so keep it out of its own pages. */
  private Optional<String> admit(HttpExchange exchange) {
    Headers headers = exchange.getRequestHeaders();
    String path = String.valueOf(exchange.getRequestURI().getRawPath());
    String login = requireNonNullElse(headers.getFirst("Authorization"), "");
    return gate.admit(
        login.regionMatches(true, 0, BEARER, 0, BEARER.length())
            ? "/" + login.substring(BEARER.length()).strip() + path
            : path,
        headers.getFirst("Host"),
        headers.getFirst("Origin"));
  }

  private static Answer health(ServerStatus status, List<String> problems) {
    if (!problems.isEmpty()) {
      return new Answer(
          HttpURLConnection.HTTP_UNAVAILABLE,
          TEXT,
          "unhealthy\n" + String.join("\n", problems) + "\n");
    }
    boolean standby =
        !status.jobs().isEmpty() && status.jobs().stream().allMatch(JobStatus::standby);
    return ok(TEXT, standby ? "standby\n" : "ok\n");
  }

  private static Answer ok(String type, String body) {
    return new Answer(HttpURLConnection.HTTP_OK, type, body);
  }

  private static void send(HttpExchange exchange, Answer answer) throws IOException {
    byte[] body = answer.body().getBytes(UTF_8);
    boolean headOnly = exchange.getRequestMethod().equals("HEAD");
    HEADERS.forEach(exchange.getResponseHeaders()::set);
    exchange.getResponseHeaders().set("Content-Security-Policy", POLICY + answer.sources());
    exchange.getResponseHeaders().set("Content-Type", answer.type() + "; charset=utf-8");
    exchange.sendResponseHeaders(answer.status(), headOnly ? -1 : body.length);
    if (!headOnly) {
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }
}
