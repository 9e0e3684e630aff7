package dev.millrace.libraries.web;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a connection adds to the requests for its own origin, and to no others. */
final class Credentials {
  private static final String AUTHORIZATION = "Authorization";

  private final Address origin;
  private final Map<String, String> headers;
  private final Map<String, String> query = new HashMap<>();
  private final List<String> secrets = new ArrayList<>();
  private final @Nullable AccessTokens tokens;

  Credentials(WebConnection settings, Address origin) {
    this.origin = origin;
    headers = Headers.revealed(settings.headers());
    Address.loginIn(settings.url()).ifPresent(this::logIn);
    if (settings.user() != null) {
      logIn(
          settings.user()
              + ":"
              + (settings.password() == null ? "" : settings.password().reveal()));
    }
    if (settings.token() != null) {
      put(AUTHORIZATION, "Bearer " + settings.token().reveal().strip());
    }
    WebConnection.ApiKey key = settings.apiKey();
    if (key != null && key.header() != null) {
      put(key.header(), key.value().reveal().strip());
    } else if (key != null) {
      query.put(requireNonNull(key.query()), key.value().reveal().strip());
    }
    secrets.addAll(Redaction.secretsIn(headers));
    secrets.addAll(query.values());
    tokens =
        settings.oauth2() == null ? null : new AccessTokens(settings.oauth2(), System::nanoTime);
  }

  private Credentials(Credentials same, Address origin) {
    this.origin = origin;
    headers = same.headers;
    tokens = same.tokens;
    query.putAll(same.query);
    secrets.addAll(same.secrets);
  }

  /** Returns these for another origin. */
  Credentials at(Address other) {
    return new Credentials(this, other);
  }

  private void logIn(String login) {
    put(AUTHORIZATION, Headers.basic(login));
  }

  private void put(String name, String value) {
    headers.put(name, Headers.checked(name, value));
  }

  /** Returns the tokens that a request needs, unless it brings its own or goes elsewhere. */
  @Nullable AccessTokens tokensFor(Request request) {
    return origin.trusts(request.address()) && !request.headers().containsKey(AUTHORIZATION)
        ? tokens
        : null;
  }

  /** Returns a request as it is sent. Its own headers win. */
  Request addTo(Request request, @Nullable String accessToken) {
    Address address = request.address();
    Map<String, String> all = Headers.copyOf(origin.trusts(address) ? headers : Map.of());
    if (accessToken != null) {
      all.put(AUTHORIZATION, "Bearer " + accessToken);
    }
    all.putAll(request.headers());
    for (Map.Entry<String, String> key : query.entrySet()) {
      boolean present = address.parameter(key.getKey()).equals(Optional.of(key.getValue()));
      if (origin.trusts(address) && !present) {
        address = address.with(key.getKey(), key.getValue());
      } else if (!origin.trusts(address) && present) {
        // A server that sends us elsewhere often copies the query.
        address = address.without(key.getKey());
      }
    }
    return new Request(request.method(), address, all, request.content());
  }

  List<String> secrets() {
    return tokens == null
        ? secrets
        : Stream.concat(secrets.stream(), tokens.secrets().stream()).toList();
  }

  /** Returns what is equal for equal credentials. */
  Object key() {
    return Arrays.asList(headers, query, tokens == null ? null : tokens.key());
  }
}
