package dev.millrace.libraries.web;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Secret;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A login and a proxy that a transform has in place of a named connection. Hold it {@code @Inline}.
 */
public record OwnConnection(
    @Doc("Credentials, in place of a connection's. They go to the host and port of `url` alone.")
        @Nullable WebLogin login,
    @Doc("A proxy, as `http://user:password@host:port`, or `none`.") @Nullable Secret proxy) {
  static final OwnConnection NONE = new OwnConnection(null, null);

  /** The credentials of a {@link WebConnection}. */
  public record WebLogin(
      @Doc("A bearer token.") @Nullable Secret token,
      @Doc("The user for basic authentication.") @Nullable String user,
      @Doc("That user's password.") @Nullable Secret password,
      @Doc("An API key.") WebConnection.@Nullable ApiKey apiKey,
      @Doc("OAuth 2 client credentials.") WebConnection.@Nullable ClientCredentials oauth2) {}

  boolean isSet() {
    return login != null || proxy != null;
  }

  /** Returns it as the connection of an origin. */
  WebConnection at(Address address) {
    WebLogin own = requireNonNullElse(login, new WebLogin(null, null, null, null, null));
    return new WebConnection(
        address.origin(),
        own.token(),
        own.user(),
        own.password(),
        own.apiKey(),
        own.oauth2(),
        Map.of(),
        null,
        null,
        proxy,
        Duration.ofSeconds(30),
        4,
        Duration.ofMillis(250),
        Duration.ofMinutes(5));
  }
}
