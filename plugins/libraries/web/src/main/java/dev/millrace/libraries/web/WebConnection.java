package dev.millrace.libraries.web;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Secret;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A named connection to a web service. */
public record WebConnection(
    @Doc("The start of the service's addresses. Credentials go to its host and port alone.")
        String url,
    @Doc("A bearer token.") @Nullable Secret token,
    @Doc("The user for basic authentication.") @Nullable String user,
    @Doc("That user's password.") @Nullable Secret password,
    @Doc("An API key.") @Nullable ApiKey apiKey,
    @Doc("OAuth 2 client credentials.") @Nullable ClientCredentials oauth2,
    @Default("{}") @Doc("Headers for every request.") Map<String, Secret> headers,
    @Doc("The most requests in a run, such as `10/s`, `600/m` or `100/15m`.")
        @Nullable String rateLimit,
    @Doc("A PEM file of certificates to trust, beside Java's own.") @Nullable Location ca,
    @Doc("A proxy, as `http://user:password@host:port`, or `none`.") @Nullable Secret proxy,
    @Default("30s") @Doc("How long the server may stay silent.") Duration timeout,
    @Default("4") @Doc("How often to try again what is safe to repeat.") int retries,
    @Default("250ms") @Doc("The wait before the first retry. Each later one is twice as long.")
        Duration backoff,
    @Default("5m") @Doc("The longest wait for a retry. A longer `Retry-After` is a failure.")
        Duration maxWait) {

  /** A key, and where it goes. */
  public record ApiKey(
      @Doc("The header that holds it.") @Nullable String header,
      @Doc("Or the parameter of the query that does.") @Nullable String query,
      @Doc("The key.") Secret value) {
    public ApiKey {
      if ((header == null) == (query == null)) {
        throw new Refusal("an api-key goes in either a header or the query; name one of them");
      }
    }
  }

  /** The grant of RFC 6749, section 4.4. */
  public record ClientCredentials(
      @Doc("Where tokens come from.") String tokenUrl,
      @Doc("The client's name.") String clientId,
      @Doc("The client's secret.") Secret clientSecret,
      @Default("header") @Doc("Where the request for a token holds those two.") Place secretIn,
      @Default("[]") @Doc("The scopes to ask for.") List<String> scope,
      @Doc("The audience to ask for.") @Nullable String audience) {}

  /** A part of a request. */
  public enum Place {
    HEADER,
    BODY
  }

  public WebConnection {
    checkLimits(timeout, retries);
    if (Stream.of(token, user, oauth2).filter(Objects::nonNull).count() > 1) {
      throw new Refusal("give only one of token, user and oauth2");
    } else if (password != null && user == null) {
      throw new Refusal("password", "a password needs a user");
    } else if (user != null && user.contains(":")) {
      throw new Refusal("user", "basic authentication has no way to send a user with a colon");
    } else if (token != null && token.reveal().isBlank()) {
      throw new Refusal("token", "the token is empty");
    }
  }

  /** Returns the one for an address that no connection covers. */
  static WebConnection unnamed(Address address) {
    return OwnConnection.NONE.at(address);
  }

  static void checkLimits(@Nullable Duration timeout, @Nullable Integer retries) {
    if (timeout != null && timeout.isZero()) {
      throw new Refusal("timeout", "the timeout must be more than 0");
    } else if (retries != null && retries < 0) {
      throw new Refusal("retries", "retries must be 0 or more");
    }
  }

  /** Leaves out the address, which may hold a password. */
  @Override
  public String toString() {
    return "a web connection";
  }
}
