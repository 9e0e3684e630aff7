package dev.millrace.studio.server;

import static dev.millrace.studio.server.Routes.json;
import static dev.millrace.studio.server.Routes.needed;
import static java.net.HttpURLConnection.HTTP_CONFLICT;

import dev.millrace.api.Refusal;
import dev.millrace.api.command.Installation;
import dev.millrace.api.command.NamedConnections;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists and tests named connections, and takes the user's passwords and consent. */
record ConnectionQuestions(Workspace workspace, Installation millrace) {
  private static final int MOST_SECONDS = 20;

  record Reach(
      @Nullable Draft draft,
      @Nullable String name,
      @Nullable Map<String, String> secrets,
      @Nullable String table) {}

  record Hold(@Nullable Map<String, String> secrets) {}

  record Allow(@Nullable String path, @Nullable List<String> servers) {}

  void addTo(Routes routes) {
    routes.add("connection-types", Routes.Plain.class, plain -> json(named().types()));
    routes.add("connections", Draft.class, draft -> json(named().list(draft.in(workspace))));
    routes.add("test-connection", Reach.class, reach -> inTime(reach, named()::test));
    routes.add("connection-tables", Reach.class, reach -> json(inTime(reach, named()::tables)));
    routes.add(
        "connection-columns",
        Reach.class,
        reach -> {
          String table = needed(reach.table());
          return json(inTime(reach, choice -> named().columns(choice, table)));
        });
    routes.add(
        "hold-secrets",
        Hold.class,
        hold -> {
          needed(hold.secrets()).forEach(named()::hold);
          return null;
        });
    routes.add(
        "allow-servers",
        Allow.class,
        allow -> {
          named().allow(workspace.locate(needed(allow.path())), needed(allow.servers()));
          return null;
        });
  }

  private NamedConnections named() {
    return millrace.connections();
  }

  /** Not every driver heeds an interrupt, so the answer does not wait for the thread. */
  private String inTime(Reach reach, Function<NamedConnections.Choice, String> work)
      throws IOException {
    NamedConnections.Choice choice =
        new NamedConnections.Choice(
            needed(reach.draft()).in(workspace), needed(reach.name()), needed(reach.secrets()));
    FutureTask<String> task = new FutureTask<>(() -> work.apply(choice));
    Thread thread = new Thread(task, "millrace-connection");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(MOST_SECONDS, TimeUnit.SECONDS);
    } catch (TimeoutException | InterruptedException e) {
      throw new Rejection(
          HTTP_CONFLICT,
          "The server has not answered in %s seconds; check its host and port, and any firewall."
              .formatted(MOST_SECONDS));
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Refusal refusal
          ? new Rejection(HTTP_CONFLICT, String.valueOf(refusal.getMessage()))
          : new IllegalStateException(e.getCause());
    } finally {
      task.cancel(true);
    }
  }
}
