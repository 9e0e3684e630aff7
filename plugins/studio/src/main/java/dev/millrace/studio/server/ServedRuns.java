package dev.millrace.studio.server;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.command.RunArchive;
import dev.millrace.api.command.RunViewer;
import dev.millrace.api.settings.Doc;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The page on runs, without the editor. It only reads, so each question comes as a query. */
@ExtensionOf(point = RunViewer.class, name = RunViewer.NAME)
@Doc("Shows the schedules and runs on the page of serve.")
public final class ServedRuns implements RunViewer {
  private static final String API = "api/";

  @Override
  public Optional<Content> get(String path, String query, RunArchive archive, Path folder)
      throws IOException {
    if (!Page.isBuilt()) {
      return Optional.empty();
    }
    try {
      if (path.startsWith(API)) {
        Routes routes = new Routes();
        new HistoryQuestions(folder, () -> archive).addTo(routes);
        String answer = routes.answer(path.substring(API.length()), query.getBytes(UTF_8));
        return Optional.of(new Content(HTTP_OK, "application/json", answer));
      } else if (!path.isEmpty()
          && (!path.startsWith("assets/") || path.startsWith("assets/index-"))) {
        return Optional.empty();
      }
      Reply file = Page.file(path.isEmpty() ? "runs.html" : path);
      return Optional.of(new Content(HTTP_OK, file.type(), new String(file.body(), UTF_8)));
    } catch (Rejection e) {
      return Optional.of(new Content(e.status, "text/plain", String.valueOf(e.getMessage())));
    }
  }
}
