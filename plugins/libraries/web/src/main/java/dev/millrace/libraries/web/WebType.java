package dev.millrace.libraries.web;

import dev.millrace.api.ConnectionType;
import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Surroundings;
import dev.millrace.api.settings.Doc;
import java.io.IOException;
import java.util.List;

/** Tries a named connection to a web service, with one GET of its address. */
@Doc("A web service.")
@ExtensionOf(point = ConnectionType.class, name = "web")
public final class WebType implements ConnectionType<WebConnection> {
  private static final List<Integer> REFUSALS = List.of(401, 403, 407);
  private static final int SERVER_ERROR = 500;

  @Override
  public Class<WebConnection> settings() {
    return WebConnection.class;
  }

  @Override
  public boolean takes(String url) {
    return url.matches("(?is)https?://.*");
  }

  @Override
  public String test(WebConnection connection, Surroundings surroundings) throws IOException {
    Endpoint endpoint = Endpoint.once(connection, surroundings);
    try (WebClient client = endpoint.open();
        Reply reply = client.send(endpoint.request("GET"))) {
      if (REFUSALS.contains(reply.status()) || reply.status() >= SERVER_ERROR) {
        throw reply.failure();
      }
      // Many services have nothing at the start of their addresses.
      return reply.isSuccess()
          ? "The server answered with the status " + reply.status() + "."
          : "The server was reached. It answered this address with the status %s, which does not tell whether the login is right."
              .formatted(reply.status());
    }
  }
}
