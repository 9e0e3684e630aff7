package dev.millrace.studio.server;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_OK;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.api.Refusal;
import dev.millrace.api.command.TokenGate;
import dev.millrace.api.file.FileProblem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystemException;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.LoggerFactory;

/** Serves the page and its questions, on loopback alone. */
public final class Server implements AutoCloseable {
  private static final String API = "api/";

  /** Room for the largest file, with every character escaped. */
  private static final int MOST_BYTES = 3 * Workspace.MOST_BYTES;

  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
              "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "Referrer-Policy", "same-origin",
          "X-Content-Type-Options", "nosniff",
          "Cache-Control", "no-store");

  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final TokenGate gate;
  private final Api api;

  /** Starts to listen. The port 0 means any. */
  public Server(int port, Api api) throws IOException {
    // Otherwise each answer waits 40 ms between its head and its body.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    this.api = api;
    http = HttpServer.create(TokenGate.loopback(port), 0);
    gate = new TokenGate(http.getAddress().getPort(), TokenGate.newToken());
    http.createContext("/", this::handle);
    http.setExecutor(threads);
    http.start();
  }

  /** Returns the page's address, with its token. */
  public URI address() {
    return gate.address();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply;
      int status = HTTP_OK;
      try {
        reply = reply(exchange);
      } catch (IOException | RuntimeException | StackOverflowError | LinkageError e) {
        Rejection rejection = explain(e);
        status = rejection.status;
        reply = new Reply("text/plain", String.valueOf(rejection.getMessage()));
      }
      send(exchange, status, reply);
    }
  }

  /** Words a failure for the user. Only the terminal hears of Java's exceptions. */
  private static Rejection explain(Throwable failure) {
    Throwable cause = failure instanceof UncheckedIOException io ? io.getCause() : failure;
    if (cause instanceof Rejection rejection) {
      return rejection;
    } else if (cause instanceof Refusal || cause instanceof FileProblem) {
      return new Rejection(HTTP_BAD_REQUEST, String.valueOf(cause.getMessage()));
    } else if (cause instanceof FileSystemException file && file.getFile() != null) {
      return new Rejection(
          HTTP_BAD_REQUEST, "Cannot use " + file.getFile() + ": " + FileProblem.reason(file) + ".");
    }
    LoggerFactory.getLogger(Server.class).error("a request of the studio's page failed", failure);
    return new Rejection(
        HTTP_INTERNAL_ERROR, "The studio could not do that. Its terminal says why.");
  }

  private Reply reply(HttpExchange exchange) throws IOException {
    String path = admit(exchange);
    if (!exchange.getRequestMethod().equals(path.startsWith(API) ? "POST" : "GET")) {
      throw new Rejection(HTTP_BAD_METHOD, "That method is not allowed here.");
    } else if (!path.startsWith(API)) {
      return Page.file(path);
    }
    byte[] body = exchange.getRequestBody().readNBytes(MOST_BYTES + 1);
    if (body.length > MOST_BYTES) {
      throw new Rejection(HTTP_ENTITY_TOO_LARGE, "The file is too large.");
    }
    return new Reply("application/json", api.answer(path.substring(API.length()), body));
  }

  private String admit(HttpExchange exchange) {
    String host = exchange.getRequestHeaders().getFirst("Host");
    String origin = exchange.getRequestHeaders().getFirst("Origin");
    return gate.admit(exchange.getRequestURI().getRawPath(), host, origin)
        .orElseThrow(
            () ->
                new Rejection(
                    HTTP_FORBIDDEN,
                    gate.isOwn(host, origin)
                        ? "Open the whole address that millrace studio printed. It changes at each start."
                        : "The studio answers only its own page."));
  }

  private static void send(HttpExchange exchange, int status, Reply reply) throws IOException {
    HEADERS.forEach(exchange.getResponseHeaders()::set);
    exchange.getResponseHeaders().set("Content-Type", reply.type() + "; charset=utf-8");
    exchange.sendResponseHeaders(status, reply.body().length);
    exchange.getResponseBody().write(reply.body());
  }

  /** Stops listening, and ends any run so that it leaves nothing behind. */
  @Override
  public void close() {
    http.stop(0);
    api.close();
    threads.shutdownNow();
  }
}
